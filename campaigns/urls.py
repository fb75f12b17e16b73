from django.urls import path

from campaigns import feed, lobby, views

urlpatterns = [
    path("", lobby.campaigns, name="campaigns"),
    path("join/<id:invitation>/", lobby.enlist, name="enlist"),
    path("<id:id>/", views.home, name="campaign"),
    path("<id:id>/troops/<id:troop>/", views.troop, name="campaign-troop"),
    path("<id:id>/battles/<id:battle>/", views.fixture, name="fixture"),
    path("<id:id>/feed/", feed.activity),
    *(
        path(f"<id:id>/{name}/", views.history, {"name": name}, name=f"campaign-{name}")
        for name in views.HISTORIES
    ),
]
