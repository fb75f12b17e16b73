from django.urls import path

from hosting import views

urlpatterns = [
    path("healthz", views.health, name="health"),
]
