from django.urls import path

from battles.monkeys import api

urlpatterns = [
    path("battles/<id:id>/preview/", api.PreviewView.as_view(), name="api-preview"),
    path("battles/<id:id>/measure/", api.MeasureView.as_view(), name="api-measure"),
]
