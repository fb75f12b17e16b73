"""The tables as some set of migrations left them, whatever the models say today."""

from collections.abc import Collection
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model


def models_after(migrations: Collection[tuple[str, str]]) -> dict[str, type[Model]] | None:
    """By label, or None if one of the migrations is from a later release."""
    loader = MigrationLoader(None)
    if not all(key in loader.graph.nodes for key in migrations):
        return None
    apps = loader.project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return {m._meta.label_lower: m for m in models if m._meta.managed and not m._meta.proxy}


def stored_fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]
