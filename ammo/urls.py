from django.urls import path

from ammo import views

urlpatterns = [
    path("armory/", views.armory, name="armory"),
]
