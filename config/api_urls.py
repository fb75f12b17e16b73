from csp.decorators import csp_update
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

import ammo.api
import battles.api
import battles.elite.api
import battles.monkeys.api
import lab.api
import roster.api
import roster.transfer_api
import rulebooks.api

# Swagger UI draws its icons from data: addresses.
browser = csp_update({"img-src": ["data:"]})(
    SpectacularSwaggerSplitView.as_view(
        url_name="api-schema", template_name="core/api_docs.html", http_method_names=["get", "head"]
    )
)

urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", browser, name="api-docs"),
    path("", include("accounts.api_urls")),
    path("campaigns/", include("campaigns.api_urls")),
    path("ammo/", ammo.api.AmmoView.as_view()),
    path("rulebooks/", rulebooks.api.RulebooksView.as_view()),
    path("rulebooks/import/", rulebooks.api.ImportView.as_view()),
    path("rulebooks/<id:id>/export/gst", roster.transfer_api.GameSystemView.as_view()),
    path("rulebooks/<id:id>/export/cat", roster.transfer_api.CatalogueView.as_view()),
    path("rulebooks/<id:id>/export/<extension>", rulebooks.api.ExportView.as_view()),
    path("rulebooks/<id:id>/reference/", rulebooks.api.ReferenceView.as_view()),
    path("rulebooks/<id:id>/keep/", rulebooks.api.KeepView.as_view()),
    path("rulebooks/<id:id>/fork/", rulebooks.api.ForkView.as_view()),
    path("rulebooks/drafts/", rulebooks.api.DraftsView.as_view()),
    path("rulebooks/drafts/<id:id>/", rulebooks.api.DraftView.as_view()),
    path("rulebooks/drafts/<id:id>/edits/", rulebooks.api.DraftEditsView.as_view()),
    path("rulebooks/drafts/<id:id>/publish/", rulebooks.api.PublishView.as_view()),
    path("troops/", roster.api.TroopsView.as_view()),
    path("troops/check/", roster.api.CheckView.as_view()),
    path("troops/examples/", roster.api.ExamplesView.as_view()),
    path("troops/<id:id>/", roster.api.TroopView.as_view()),
    path("troops/<id:id>/edits/", roster.api.EditsView.as_view()),
    path("troops/<id:id>/move/<id:version>/", roster.api.MovePreviewView.as_view()),
    path("troops/<id:id>/copy/", roster.api.CopyView.as_view()),
    path("troops/<id:id>/export/<extension>", roster.transfer_api.ExportView.as_view()),
    path("troops/import/", roster.transfer_api.ImportView.as_view()),
    path("troops/import/check/", roster.transfer_api.ImportCheckView.as_view()),
    path("troops/<id:id>/advice/", lab.api.AdviceView.as_view()),
    path("lab/", lab.api.LabView.as_view()),
    path("loadouts/", roster.api.LoadoutsView.as_view()),
    path("loadouts/<id:id>/", roster.api.LoadoutView.as_view()),
    path("cards/", battles.elite.api.CardsView.as_view()),
    path("cards/<id:id>/", battles.elite.api.CardView.as_view()),
    path("time/", battles.api.TimeView.as_view()),
    path("battles/", battles.api.BattlesView.as_view()),
    path("battles/join/", battles.api.JoinView.as_view()),
    path("battles/<id:id>/", battles.api.BattleView.as_view()),
    path("battles/<id:id>/commands/", battles.api.CommandsView.as_view()),
    path("battles/<id:id>/preview/", battles.monkeys.api.PreviewView.as_view()),
    path("battles/<id:id>/measure/", battles.monkeys.api.MeasureView.as_view()),
    path("battles/<id:id>/stream/", battles.api.StreamView.as_view()),
    path("battles/<id:id>/report/", battles.api.ReportView.as_view()),
    path("battles/<id:id>/states/<int:seq>/", battles.api.StateView.as_view()),
    path("battles/<id:id>/export/json", battles.api.BattleExportView.as_view()),
    path("battles/import/", battles.api.BattleImportView.as_view()),
    path("battles/<id:id>/leave/", battles.api.LeaveView.as_view()),
    path("battles/<id:id>/log/", battles.api.LogView.as_view()),
]
