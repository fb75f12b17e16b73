from django.urls import path

from notifications import views

urlpatterns = [
    path("account/waiting/", views.waiting, name="waiting"),
    path("account/reminders/", views.reminders, name="reminders"),
    path("account/reminders/verify/<str:token>/", views.verify, name="verify-mail"),
    path("account/reminders/stop/<str:token>/", views.stop, name="stop-mail"),
]
