from django.urls import path

from campaigns.views import campaign, directory, feed, fixture, orders, records, tournament

urlpatterns = [
    path("", directory.campaigns, name="campaigns"),
    path("join/<id:invitation>/", directory.enlist, name="enlist"),
    path("<id:id>/", campaign.home, name="campaign"),
    path("<id:id>/updates/", orders.updates, name="campaign-updates"),
    path("<id:id>/screen/", tournament.big_screen, name="campaign-screen"),
    path("<id:id>/troops/<id:troop>/", records.troop, name="campaign-troop"),
    path("<id:id>/battles/<id:battle>/", fixture.fixture, name="fixture"),
    path("<id:id>/feed/", feed.activity, name="campaign-feed"),
    path("<id:id>/export/csv", records.export, name="export-campaign"),
    *(
        path(f"<id:id>/{name}/", records.history, {"name": name}, name=f"campaign-{name}")
        for name in records.HISTORIES
    ),
]
