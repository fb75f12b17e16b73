from django.urls import path

from battles.monkeys import views

urlpatterns = [
    path("battles/new/", views.new_battle, name="new-battle"),
    path("learn/", views.learn, name="learn"),
]
