from django.urls import path

from battles.elite import views

urlpatterns = [
    path("battles/new/elite/", views.new_mission, name="new-elite"),
    path("battles/<id:id>/<slug:hero>/forget-card/", views.forget_card, name="forget-card"),
]
