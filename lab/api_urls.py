from django.urls import path

from lab.api import ammo, simulations

urlpatterns = [
    path("lab/", ammo.LabView.as_view(), name="api-lab"),
    path("troops/<id:id>/advice/", ammo.AdviceView.as_view(), name="api-advice"),
    path("simulations/", simulations.SimulationsView.as_view(), name="api-simulations"),
    path("simulations/<id:id>/", simulations.SimulationView.as_view(), name="api-simulation"),
    path("simulations/<id:id>/cancel/", simulations.CancelView.as_view(), name="api-cancel"),
    path("simulations/<id:id>/replay/", simulations.ReplayView.as_view(), name="api-replay"),
]
