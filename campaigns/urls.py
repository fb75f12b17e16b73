from django.urls import path

from campaigns.views import campaign, directory, feed

urlpatterns = [
    path("", directory.campaigns, name="campaigns"),
    path("join/<id:invitation>/", directory.enlist, name="enlist"),
    path("<id:id>/", campaign.home, name="campaign"),
    path("<id:id>/troops/<id:troop>/", campaign.troop, name="campaign-troop"),
    path("<id:id>/battles/<id:battle>/", campaign.fixture, name="fixture"),
    path("<id:id>/feed/", feed.activity, name="campaign-feed"),
    *(
        path(f"<id:id>/{name}/", campaign.history, {"name": name}, name=f"campaign-{name}")
        for name in campaign.HISTORIES
    ),
]
