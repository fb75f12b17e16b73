from django.urls import path

from webhooks import views

urlpatterns = [path("", views.webhooks, name="webhooks")]
