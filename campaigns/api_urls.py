from django.urls import path

from campaigns import api

urlpatterns = [
    path("", api.CampaignsView.as_view(), name="api-campaigns"),
    path("join/", api.EnlistView.as_view(), name="api-enlist"),
    path("<id:id>/", api.CampaignView.as_view(), name="api-campaign"),
    path("<id:id>/orders/", api.OrdersView.as_view(), name="api-orders"),
    path("<id:id>/export/csv", api.ExportView.as_view(), name="api-export-campaign"),
    path("<id:id>/troops/<id:troop>/", api.EnrolledTroopView.as_view(), name="api-campaign-troop"),
    path("<id:id>/battles/", api.FixturesView.as_view(), name="api-fixtures"),
    path("<id:id>/battles/<id:battle>/", api.FixtureView.as_view(), name="api-fixture"),
    path("<id:id>/ledger/", api.LedgerView.as_view(), name="api-ledger"),
    path("<id:id>/activity/", api.ActivityView.as_view(), name="api-activity"),
    path("<id:id>/service/", api.ServiceView.as_view(), name="api-service"),
]
