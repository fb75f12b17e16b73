from django.urls import path

from lab import views

urlpatterns = [
    path("lab/", views.lab, name="lab"),
    path("troops/<id:id>/advice/", views.advice, name="advice"),
]
