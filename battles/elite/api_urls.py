from django.urls import path

from battles.elite import api

urlpatterns = [
    path("cards/", api.CardsView.as_view(), name="api-cards"),
    path("cards/<id:id>/", api.CardView.as_view(), name="api-card"),
]
