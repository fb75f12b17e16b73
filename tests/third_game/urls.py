from django.urls import path

from battles.views.lobby import set_up_page
from tests.third_game.game import BANANAS

urlpatterns = [path("bananas/", set_up_page, {"game": BANANAS, "context": {}}, name="new-pile")]
