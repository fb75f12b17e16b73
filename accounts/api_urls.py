from django.urls import path

from accounts import api

urlpatterns = [
    path("guests/", api.GuestsView.as_view()),
    path("me/", api.MeView.as_view()),
    path("me/handover/", api.HandoverView.as_view()),
]
