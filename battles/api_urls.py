from django.urls import include, path

from battles.api import history, lobby, play
from battles.games import GAMES

urlpatterns = [
    path("battles/", lobby.BattlesView.as_view(), name="api-battles"),
    path("battles/join/", lobby.JoinView.as_view(), name="api-join"),
    path("battles/<id:id>/", lobby.BattleView.as_view(), name="api-battle"),
    path("battles/<id:id>/leave/", lobby.LeaveView.as_view(), name="api-leave"),
    path("battles/<id:id>/options/", play.OptionsView.as_view(), name="api-options"),
    path("battles/<id:id>/hint/", play.HintView.as_view(), name="api-hint"),
    path("battles/<id:id>/commands/", play.CommandsView.as_view(), name="api-commands"),
    path("battles/<id:id>/stream/", play.StreamView.as_view(), name="api-stream"),
    path("time/", play.TimeView.as_view(), name="api-time"),
    path("battles/<id:id>/log/", history.LogView.as_view(), name="api-log"),
    path("battles/<id:id>/report/", history.ReportView.as_view(), name="api-report"),
    path("battles/<id:id>/states/<int:seq>/", history.StateView.as_view(), name="api-past-state"),
    path(
        "battles/<id:id>/export/json", history.BattleExportView.as_view(), name="api-export-battle"
    ),
    path("battles/import/", history.BattleImportView.as_view(), name="api-import-battle"),
    *(path("", include(game.api_urls)) for game in GAMES.values() if game.api_urls),
]
