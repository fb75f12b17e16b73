from django.urls import path

from rulebooks.views import drafts, rulebooks

urlpatterns = [
    path("rules/", rulebooks.rules, name="rules"),
    path("rulebooks/", rulebooks.rulebooks, name="rulebooks"),
    path("rulebooks/<version:id>/", rulebooks.rules, name="rulebook"),
    path("rulebooks/<version:id>/keep/", rulebooks.keep, name="keep-rulebook"),
    path(
        "rulebooks/<version:id>/export/<extension>",
        rulebooks.export_rulebook,
        name="export-rulebook",
    ),
    path("rulebooks/<version:id>/fork/", drafts.fork, name="fork"),
    path("rulebooks/drafts/<id:id>/", drafts.draft, name="draft"),
    path("rulebooks/drafts/<id:id>/<section>/", drafts.entry, name="draft-section"),
    path("rulebooks/drafts/<id:id>/<section>/<key>/", drafts.entry, name="draft-entry"),
]
