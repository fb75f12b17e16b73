from django.urls import path

from roster.api import transfer, troops

urlpatterns = [
    path("troops/", troops.TroopsView.as_view(), name="api-troops"),
    path("troops/check/", troops.CheckView.as_view(), name="api-check-troop"),
    path("troops/examples/", troops.ExamplesView.as_view(), name="api-examples"),
    path("troops/<id:id>/", troops.TroopView.as_view(), name="api-troop"),
    path("troops/<id:id>/edits/", troops.EditsView.as_view(), name="api-troop-edits"),
    path(
        "troops/<id:id>/move/<version:version>/",
        troops.MovePreviewView.as_view(),
        name="api-move-preview",
    ),
    path("troops/<id:id>/profiles/", troops.ProfilesView.as_view(), name="api-troop-profiles"),
    path("troops/<id:id>/copy/", troops.CopyView.as_view(), name="api-copy-troop"),
    path("loadouts/", troops.LoadoutsView.as_view(), name="api-loadouts"),
    path("loadouts/<id:id>/", troops.LoadoutView.as_view(), name="api-loadout"),
    path(
        "troops/<id:id>/export/<extension>", transfer.ExportView.as_view(), name="api-export-troop"
    ),
    path("troops/import/", transfer.ImportView.as_view(), name="api-import-troop"),
    path("troops/import/check/", transfer.ImportCheckView.as_view(), name="api-check-import"),
    path(
        "rulebooks/<version:id>/export/gst",
        transfer.GameSystemView.as_view(),
        name="api-game-system",
    ),
    path(
        "rulebooks/<version:id>/export/cat", transfer.CatalogueView.as_view(), name="api-catalogue"
    ),
]
