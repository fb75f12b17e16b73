from django.apps import AppConfig

from battles.games import register
from tests.third_game.game import BANANAS


class BananasConfig(AppConfig):
    name = "tests.third_game"

    def ready(self):
        register(BANANAS)
