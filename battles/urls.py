from django.urls import include, path

from battles.games import GAMES
from battles.views import history, listing, lobby, play

urlpatterns = [
    path("battles/", listing.battles, name="battles"),
    path("battles/archived/", listing.battles, {"shelf": "archived"}, name="archived-battles"),
    path("battles/<id:id>/", play.battle, name="battle"),
    path("battles/<id:id>/updates/", play.updates, name="battle-updates"),
    path("battles/<id:id>/screen/", play.big_screen, name="big-screen"),
    path("join/", lobby.join, name="join"),
    path("battles/<id:id>/share/", lobby.share_battle, name="share-battle"),
    path("battles/<id:id>/leave/", lobby.leave, name="leave"),
    path("battles/<id:id>/delete/", lobby.delete_battle, name="delete-battle"),
    path("battles/<id:id>/log/", history.battle_log, name="battle-log"),
    path("battles/<id:id>/report/", history.battle_report, name="report"),
    path("battles/<id:id>/replay/", history.replay, name="replay"),
    path("battles/<id:id>/export/json", history.export_battle, name="export-battle"),
    path("battles/import/", history.import_battle, name="import-battle"),
    *(path("", include(game.urls)) for game in GAMES.values() if game.urls),
]
