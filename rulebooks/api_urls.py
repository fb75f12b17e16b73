from django.urls import path

from rulebooks import api

urlpatterns = [
    path("", api.RulebooksView.as_view(), name="api-rulebooks"),
    path("import/", api.ImportView.as_view(), name="api-import-rulebook"),
    path("<version:id>/export/<extension>", api.ExportView.as_view(), name="api-export-rulebook"),
    path("<version:id>/reference/", api.ReferenceView.as_view(), name="api-reference"),
    path("<version:id>/keep/", api.KeepView.as_view(), name="api-keep-rulebook"),
    path("<version:id>/fork/", api.ForkView.as_view(), name="api-fork"),
    path("drafts/", api.DraftsView.as_view(), name="api-drafts"),
    path("drafts/<id:id>/", api.DraftView.as_view(), name="api-draft"),
    path("drafts/<id:id>/edits/", api.DraftEditsView.as_view(), name="api-draft-edits"),
    path("drafts/<id:id>/publish/", api.PublishView.as_view(), name="api-publish"),
]
