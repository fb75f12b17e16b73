from django.urls import path

from ammo import api

urlpatterns = [
    path("ammo/", api.AmmoView.as_view(), name="api-ammo"),
]
