from importlib import import_module

from django.apps import AppConfig


class LabConfig(AppConfig):
    name = "lab"

    def ready(self) -> None:
        from lab.referee import referee_for
        from roster.referee import appoint

        import_module("lab.receivers")
        appoint(referee_for)
