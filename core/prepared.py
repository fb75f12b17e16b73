"""Queries for every tap or page. The ORM takes longer to build one than the database to run it."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
P = ParamSpec("P")


def prepared(query: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Builds its SQL only once. The arguments must be that SQL's parameters, in their order."""
    built: list[tuple[QuerySet[M], str]] = []

    @wraps(query)
    def run(*values: P.args, **by_name: P.kwargs) -> list[M]:
        if not built:
            rows = query(*values, **by_name)
            sql, params = rows.query.sql_with_params()
            if params != values:
                raise TypeError(f"{query.__name__} has the parameters {params}, not {values}.")
            built.append((rows.model._base_manager.all(), sql))
        rows, sql = built[0]
        return list(rows.raw(sql, values))

    return run
