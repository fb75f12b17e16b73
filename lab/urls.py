from django.urls import path

from lab.views import ammo, simulations

urlpatterns = [
    path("lab/", ammo.lab, name="lab"),
    path("troops/<id:id>/advice/", ammo.advice, name="advice"),
    path("troops/<id:id>/duel/", simulations.new_duel, name="new-duel"),
    path("lab/balance/", simulations.new_balance, name="new-balance"),
    path("lab/simulations/<id:id>/", simulations.simulation, name="simulation"),
    path("lab/simulations/<id:id>/replay/", simulations.replay, name="replay-simulation"),
]
