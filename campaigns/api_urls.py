from django.urls import path

from campaigns import api

urlpatterns = [
    path("", api.CampaignsView.as_view()),
    path("join/", api.EnlistView.as_view()),
    path("<id:id>/", api.CampaignView.as_view()),
    path("<id:id>/orders/", api.OrdersView.as_view()),
    path("<id:id>/troops/<id:troop>/", api.EnrolledTroopView.as_view()),
    path("<id:id>/battles/", api.FixturesView.as_view()),
    path("<id:id>/battles/<id:battle>/", api.FixtureView.as_view()),
    path("<id:id>/ledger/", api.LedgerView.as_view()),
    path("<id:id>/activity/", api.ActivityView.as_view()),
    path("<id:id>/service/", api.ServiceView.as_view()),
]
