from django.urls import path

from webhooks import api

urlpatterns = [
    path("", api.WebhooksView.as_view(), name="api-webhooks"),
    path("<id:webhook>/", api.WebhookView.as_view(), name="api-webhook"),
    path("<id:webhook>/deliveries/", api.DeliveriesView.as_view(), name="api-deliveries"),
]
