from django.urls import path

from lab import api

urlpatterns = [
    path("lab/", api.LabView.as_view(), name="api-lab"),
    path("troops/<id:id>/advice/", api.AdviceView.as_view(), name="api-advice"),
]
