from django.urls import path, re_path

from roster.views import transfer, troops

urlpatterns = [
    path("troops/", troops.troops, name="troops"),
    path("troops/new/", troops.new_troop, name="new-troop"),
    path("troops/<id:id>/", troops.troop, name="troop"),
    path("troops/<id:id>/copy/", troops.copy_troop, name="copy-troop"),
    path("troops/<id:id>/delete/", troops.delete_troop, name="delete-troop"),
    path("troops/import/", transfer.import_troop, name="import-troop"),
    path("troops/<id:id>/print/", transfer.print_troop, name="print-troop"),
    path("troops/<id:id>/export/<extension>", transfer.export_troop, name="export-troop"),
    # A rulebook as BattleScribe data. Its other formats are the rulebooks app's.
    re_path(
        r"^rulebooks/(?P<id>\w+)/export/(?P<extension>gst|cat)$",
        transfer.export_data,
        name="export-data",
    ),
]
