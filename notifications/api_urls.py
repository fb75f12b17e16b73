from django.urls import path

from notifications import api

urlpatterns = [
    path("waiting/", api.WaitingView.as_view(), name="api-waiting"),
    path("reminders/", api.RemindersView.as_view(), name="api-reminders"),
]
