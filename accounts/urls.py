from django.urls import path

from accounts import views

urlpatterns = [
    path("carry/", views.carry, name="carry"),
    path("carry/<slug:secret>/", views.arrive, name="arrive"),
]
