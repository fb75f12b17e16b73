from importlib import import_module

from django.apps import AppConfig

from battles.elite.game import ELITE
from battles.games import register


class EliteConfig(AppConfig):
    name = "battles.elite"

    def ready(self) -> None:
        register(ELITE)
        import_module("battles.elite.receivers")
