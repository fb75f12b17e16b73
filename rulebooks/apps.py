from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.db.models.signals import post_migrate
from django.urls import register_converter

from core.shapes import to_json
from rulebooks.converters import VersionConverter
from rulebooks.starter import starters


class RulebooksConfig(AppConfig):
    name = "rulebooks"

    def ready(self) -> None:
        register_converter(VersionConverter, "version")
        post_migrate.connect(store_starters, sender=self)
        import_module("rulebooks.receivers")


def store_starters(using: str, apps: Any = installed_apps, **kwargs: Any) -> None:
    try:
        versions = apps.get_model("rulebooks", "Version").objects.using(using)
    except LookupError:  # migrated back to nothing
        return
    for version_id, book in starters().items():
        content = to_json(book)
        versions.get_or_create(id=version_id, defaults={"name": book.name, "content": content})
