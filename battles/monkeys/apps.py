from django.apps import AppConfig

from battles.games import register
from battles.monkeys.game import MONKEYS


class MonkeysConfig(AppConfig):
    name = "battles.monkeys"

    def ready(self) -> None:
        register(MONKEYS)
