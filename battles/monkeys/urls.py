from django.urls import path

from battles.monkeys import views
from battles.monkeys.lesson.views import learn

urlpatterns = [
    path("battles/new/", views.new_battle, name="new-battle"),
    path("learn/", learn, name="learn"),
]
