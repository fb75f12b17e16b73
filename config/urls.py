from django.urls import include, path, re_path

import ammo.views
import battles.elite.sheets
import battles.lobby
import battles.records
import battles.views
import core.views
import lab.views
import roster.transfer_views
import roster.views
import rulebooks.draft_views
import rulebooks.views
from config import crawlers, installing
from config.home import home

urlpatterns = [
    path("", home, name="home"),
    path("healthz", core.views.health),
    path("robots.txt", crawlers.robots),
    path("manifest.json", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
    path("armory/", ammo.views.armory, name="armory"),
    path("lab/", lab.views.lab, name="lab"),
    path("troops/<id:id>/advice/", lab.views.advice, name="advice"),
    path("rules/", rulebooks.views.rules, name="rules"),
    path("rulebooks/", rulebooks.views.rulebooks, name="rulebooks"),
    path("rulebooks/<id:id>/", rulebooks.views.rules, name="rulebook"),
    path("rulebooks/<id:id>/keep/", rulebooks.views.keep, name="keep-rulebook"),
    path("rulebooks/<id:id>/fork/", rulebooks.draft_views.fork, name="fork"),
    re_path(
        r"^rulebooks/(?P<id>\w+)/export/(?P<extension>gst|cat)$",
        roster.transfer_views.export_data,
        name="export-data",
    ),
    path(
        "rulebooks/<id:id>/export/<extension>",
        rulebooks.views.export_rulebook,
        name="export-rulebook",
    ),
    path("rulebooks/drafts/<id:id>/", rulebooks.draft_views.draft, name="draft"),
    path("rulebooks/drafts/<id:id>/<section>/", rulebooks.draft_views.entry, name="draft-section"),
    path(
        "rulebooks/drafts/<id:id>/<section>/<key>/", rulebooks.draft_views.entry, name="draft-entry"
    ),
    path("troops/", roster.views.troops, name="troops"),
    path("troops/new/", roster.views.new_troop, name="new-troop"),
    path("troops/<id:id>/", roster.views.troop, name="troop"),
    path("troops/<id:id>/copy/", roster.views.copy_troop, name="copy-troop"),
    path("troops/import/", roster.transfer_views.import_troop, name="import-troop"),
    path("troops/<id:id>/print/", roster.transfer_views.print_troop, name="print-troop"),
    path(
        "troops/<id:id>/export/<extension>", roster.transfer_views.export_troop, name="export-troop"
    ),
    path("", include("accounts.urls")),
    path("campaigns/", include("campaigns.urls")),
    path("battles/", battles.views.battles, name="battles"),
    path("battles/new/", battles.lobby.new_battle, {"game": "monkeys"}, name="new-battle"),
    path("battles/new/elite/", battles.lobby.new_battle, {"game": "elite"}, name="new-elite"),
    path("battles/<id:id>/", battles.views.battle, name="battle"),
    path("battles/<id:id>/log/", battles.views.battle_log, name="battle-log"),
    path("battles/<id:id>/updates/", battles.views.updates, name="battle-updates"),
    path("battles/<id:id>/screen/", battles.views.big_screen, name="big-screen"),
    path("battles/<id:id>/report/", battles.records.battle_report, name="report"),
    path("battles/<id:id>/replay/", battles.records.replay, name="replay"),
    path("battles/<id:id>/export/json", battles.records.export_battle, name="export-battle"),
    path("battles/import/", battles.records.import_battle, name="import-battle"),
    path("battles/<id:id>/share/", battles.lobby.share_battle, name="share-battle"),
    path("battles/<id:id>/leave/", battles.lobby.leave, name="leave"),
    path(
        "battles/<id:id>/<slug:hero>/forget-card/",
        battles.elite.sheets.forget_card,
        name="forget-card",
    ),
    path("join/", battles.lobby.join, name="join"),
    path("api/v1/", include("config.api_urls")),
]

handler400 = core.views.bad_request
handler404 = core.views.not_found
handler500 = core.views.server_error
