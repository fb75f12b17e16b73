"""Writes many rows with one statement.

The ORM makes an object of each row and takes ten times as long, all of it under the write lock.
Values are given as the database takes them, with JSON as text.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

Row = dict[str, Any]


def row_of(instance: Model) -> Row:
    """Less an id that the database makes."""
    return {
        str(field.column): field.get_db_prep_save(getattr(instance, field.attname), connection)
        for field in instance._meta.concrete_fields
        if field is not instance._meta.auto_field
    }


def insert(model: type[Model], rows: Sequence[Row], replace: bool = False) -> None:
    """Every row names the same columns. With `replace`, the first is `id`, which may be taken."""
    if not rows:
        return
    columns = list(map(connection.ops.quote_name, rows[0]))
    marks, updates = ["%s"] * len(columns), (f"{c} = EXCLUDED.{c}" for c in columns[1:])
    sql = f"INSERT INTO {_table(model)} ({', '.join(columns)}) VALUES ({', '.join(marks)})"
    if replace:
        sql += f" ON CONFLICT (id) DO UPDATE SET {', '.join(updates)}"
    with connection.cursor() as cursor:
        cursor.executemany(sql, [tuple(row.values()) for row in rows])


def update(row: Model, changes: Row, unless_changed: Sequence[str]) -> bool:
    """Whether those fields were still as the instance has them. It takes Python's values."""
    found = {name: getattr(row, name) for name in ("id", *unless_changed)}
    sets, tests = ([f"{connection.ops.quote_name(c)} = %s" for c in cs] for cs in (changes, found))
    sql = f"UPDATE {_table(type(row))} SET {', '.join(sets)} WHERE {' AND '.join(tests)}"
    fields = {field.column: field for field in row._meta.concrete_fields}
    with connection.cursor() as cursor:
        pairs = (*changes.items(), *found.items())
        cursor.execute(sql, [fields[c].get_db_prep_save(value, cursor.db) for c, value in pairs])
        return bool(cursor.rowcount)


def delete_by(model: type[Model], column: str, values: Iterable[str]) -> None:
    """Nothing cascades."""
    if rows := [(value,) for value in values]:
        with connection.cursor() as cursor:
            cursor.executemany(f"DELETE FROM {_table(model)} WHERE {column} = %s", rows)


def delete(rows: QuerySet[Any]) -> None:
    """Nothing cascades."""
    ids, params = rows.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {_table(rows.model)} WHERE id IN ({ids})", params)


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
