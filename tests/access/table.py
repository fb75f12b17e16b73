"""Who gets what: the statuses of the organizer, the player, the stranger and the visitor.

A name in braces is one of the world's. Every request is valid, so only who sends it can refuse it.
"""

from tests.access.rows import SIGN_IN, Upload, api, order, page, table
from tests.access.world import RESULT, TROOP
from tests.accounts.people import NEW_PASSWORD, PASSWORD, sign_up_form


def anyone(status=200):
    return status, status, status, status


def signed_in(status=200):
    return status, status, status, SIGN_IN


def with_token(status=200):
    return status, status, status, 401


def private(status=200, visitor=404):
    return 404, status, 404, visitor


def owners(status=200, visitor=403):
    return 403, status, 403, visitor


def members(status=200, visitor=404):
    return status, status, 404, visitor


MEMBERS = members(200, 401)
ORGANIZER = (200, 403, 404, 401)

RIVAL = {"username": "rival", "password": PASSWORD}
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
RENAME = {"type": "rename", "name": "Renamed"}
DESCRIBE = {"type": "describe_troop", "name": "Renamed"}
ARMOR = {"name": "Bark", "cost": 1, "armor": 1, "slots": 1, "source": "house"}
SETUP = {
    "shooters": [{"species": "baboon", "weapon": "assault-rifle"}],
    "targets": [{"species": "baboon"}],
}
MONKEYS = {"game": "monkeys", "troops": ["{shared_troop}"]}
PRIVATE_MONKEYS = {"game": "monkeys", "troops": ["{troop}"]}
START = {"type": "start_turn", "platoon": "a1"}
ATTACK = {"type": "attack", "weapons": ["a1s1p1w1"], "target": "b1s1"}
MOVE = {"type": "move", "squad": "a1s1", "to": {"a1s1p1": [1, 1]}}
RENEW = {"type": "renew_links"}
DROP_OUT = {"type": "drop_out", "confirm": True}
HISTORIES = ("battles/", "ledger/", "activity/", "memorial/")

SITE = (
    page("GET /", anyone()),
    page("GET /healthz", anyone()),
    page("GET /robots.txt", anyone()),
    page("GET /manifest.json", anyone()),
    page("GET /service-worker.js", anyone()),
    page("GET /offline/", anyone()),
    page("GET /armory/", anyone()),
    page("GET /lab/", anyone()),
    page("GET /admin/", anyone(SIGN_IN)),
    page("GET POST PUT PATCH DELETE OPTIONS /admin/login/", anyone(SIGN_IN)),
    page("GET POST PUT PATCH DELETE OPTIONS /admin/password_change/", anyone(302)),
    page("GET /admin/accounts/user/", anyone(SIGN_IN)),
    page("GET POST /admin/accounts/user/{player_user}/delete/", anyone(SIGN_IN), post="yes"),
    page("GET /admin/roster/troop/{troop}/change/", anyone(SIGN_IN)),
    api("GET schema/", anyone()),
    api("GET docs/", anyone()),
    api("GET time/", anyone()),
    api("GET ammo/", with_token()),
    api("POST lab/", with_token(), SETUP),
)

ACCOUNTS = (
    page("GET POST /carry/", anyone()),
    page("GET /carry/{handover}/", anyone()),
    page("POST /carry/{handover}/", anyone(302)),
    page("GET /account/sign-up/", (302, 302, 302, 200)),
    page("POST /account/sign-up/", anyone(302), **sign_up_form("newcomer")),
    page("GET /account/sign-up/{site_invitation}/", (302, 302, 302, 200)),
    page("POST /account/sign-up/{site_invitation}/", anyone(302), **sign_up_form("newcomer")),
    page("GET PUT OPTIONS /account/sign-in/", anyone()),
    page("POST /account/sign-in/", anyone(302), **RIVAL),
    page("POST /account/sign-out/", anyone(302)),
    page("OPTIONS /account/sign-out/", anyone()),
    page("GET /account/forgotten/", anyone()),
    page("POST /account/forgotten/", anyone(SIGN_IN), email="rival@example.com"),
    page("GET POST PUT OPTIONS /account/reset/{reset_uid}/{reset_token}/", anyone(302)),
    page("GET POST /account/reset/{reset_uid}/set-password/", anyone(403), **NEW_PASSWORDS),
    page("GET /account/", signed_in()),
    page("GET /account/password/", signed_in()),
    page("POST /account/password/", signed_in(302), old_password=PASSWORD, **NEW_PASSWORDS),
    page("GET /account/email/", signed_in()),
    page("POST /account/email/", signed_in(302), password=PASSWORD, email="me@example.com"),
    page("GET POST /account/tokens/", signed_in()),
    page("POST /account/tokens/{token}/", private(302, SIGN_IN), name="Renamed"),
    page("POST /account/tokens/{token}/", private(302, SIGN_IN), revoke="1"),
    page("GET /account/export/", signed_in()),
    page("GET /account/delete/", signed_in()),
    page("POST /account/delete/", signed_in(302), password=PASSWORD),
    api("POST guests/", anyone(201)),
    api("POST sign-up/", (409, 409, 409, 201), username="newcomer", password=PASSWORD),
    api("POST sign-in/", anyone(201), RIVAL),
    api("POST sign-out/", with_token(204)),
    api("POST password/forgotten/", anyone(204), email="rival@example.com"),
    api(
        "POST password/reset/",
        anyone(204),
        {"uid": "{reset_uid}", "token": "{reset_token}", "new_password": NEW_PASSWORD},
    ),
    api("GET me/", with_token()),
    api("POST me/password/", with_token(204), password=PASSWORD, new_password=NEW_PASSWORD),
    api("POST me/email/", with_token(), password=PASSWORD, email="me@example.com"),
    api("GET me/export/", with_token()),
    api("POST me/delete/", with_token(204), password=PASSWORD),
    api("POST me/handover/", with_token(201)),
    api("POST me/recovery/", with_token(403)),
    api("GET me/quota/", with_token()),
    page("GET /account/recovery/", signed_in()),
    page("POST /account/recovery/", signed_in(403)),
    api("GET tokens/", with_token()),
    api("POST tokens/", with_token(201)),
    api("PATCH tokens/{token}/", private(200, 401), name="Renamed"),
    api("DELETE tokens/{token}/", private(204, 401)),
)

RULEBOOKS = (
    page("GET /rules/", anyone()),
    page("GET /rulebooks/", anyone()),
    page("POST /rulebooks/", anyone(302), text="{rulebook_file}"),
    page("GET /rulebooks/{rulebook}/", anyone()),
    page("POST /rulebooks/{rulebook}/keep/", anyone(302)),
    page("POST /rulebooks/{rulebook}/fork/", anyone(302)),
    page("GET /rulebooks/{rulebook}/export/gst", anyone()),
    page("GET /rulebooks/{rulebook}/export/json", anyone()),
    page("GET /rulebooks/drafts/{draft}/", private()),
    page("POST /rulebooks/drafts/{draft}/", private(302), do=RENAME),
    page("GET /rulebooks/drafts/{draft}/armor/", private()),
    page("POST /rulebooks/drafts/{draft}/armor/", private(302), **ARMOR),
    page("GET /rulebooks/drafts/{draft}/armor/helmet/", private()),
    page("POST /rulebooks/drafts/{draft}/armor/helmet/", private(302), **ARMOR),
    api("GET rulebooks/", with_token()),
    api("POST rulebooks/import/", with_token(201), Upload(text="{rulebook_file}")),
    api("GET rulebooks/{rulebook}/export/gst", anyone()),
    api("GET rulebooks/{rulebook}/export/cat", anyone()),
    api("GET rulebooks/{rulebook}/export/json", anyone()),
    api("GET rulebooks/{rulebook}/reference/", anyone()),
    api("POST rulebooks/{rulebook}/keep/", with_token()),
    api("POST rulebooks/{rulebook}/fork/", with_token(201)),
    api("GET rulebooks/drafts/", with_token()),
    api("GET PATCH rulebooks/drafts/{draft}/", private(200, 401), discarded=True),
    api("POST rulebooks/drafts/{draft}/edits/", private(200, 401), RENAME),
    api("POST rulebooks/drafts/{draft}/publish/", private(201, 401)),
)

TROOP_PAGES = ("", "print/", "advice/", "export/json")
TROOPS = (
    page("GET /troops/", anyone()),
    page("POST /troops/new/", anyone(302)),
    page("GET POST /troops/import/", anyone(), text="{troop_file}"),
    *(page("GET /troops/{troop}/" + part, private()) for part in TROOP_PAGES),
    *(page("GET /troops/{shared_troop}/" + part, anyone()) for part in TROOP_PAGES),
    page("POST /troops/{troop}/", private(302), do=DESCRIBE),
    page("POST /troops/{shared_troop}/", owners(302), do=DESCRIBE),
    page("POST /troops/{troop}/copy/", private(302)),
    page("GET /troops/{troop}/delete/", private()),
    page("POST /troops/{troop}/delete/", private(302)),
    page("POST /troops/{shared_troop}/delete/", owners(302)),
    api("DELETE troops/{troop}/", private(204, 401)),
    api("DELETE troops/{shared_troop}/", owners(204, 401)),
    api("DELETE troops/{enrolled_list}/", (403, 409, 404, 401)),
    page("POST /troops/{shared_troop}/copy/", anyone(302)),
    api("GET troops/", with_token()),
    api("POST troops/", with_token(201), TROOP),
    api("POST troops/check/", with_token(), TROOP),
    api("GET troops/examples/", with_token()),
    api("POST troops/import/", with_token(201), Upload(text="{troop_file}")),
    api("POST troops/import/check/", with_token(), Upload(text="{troop_file}")),
    api("GET PATCH troops/{troop}/", private(200, 401), archived=True),
    api("GET troops/{shared_troop}/", anyone()),
    api("PATCH troops/{shared_troop}/", owners(200, 401), archived=True),
    api("POST troops/{troop}/edits/", private(200, 401), DESCRIBE),
    api("POST troops/{shared_troop}/edits/", owners(200, 401), DESCRIBE),
    api("GET troops/{troop}/move/{rulebook}/", private(200, 401)),
    api("GET troops/{shared_troop}/move/{rulebook}/", with_token()),
    api("POST troops/{troop}/copy/", private(201, 401)),
    api("POST troops/{shared_troop}/copy/", with_token(201)),
    api("GET troops/{troop}/export/json", private(200, 401)),
    api("GET troops/{shared_troop}/export/json", anyone()),
    api("GET troops/{troop}/profiles/", private(200, 401)),
    api("GET troops/{shared_troop}/profiles/", anyone()),
    api("POST troops/{troop}/advice/", private(200, 401)),
    api("POST troops/{shared_troop}/advice/", with_token()),
    api("POST troops/{shared_troop}/advice/", private(200, 401), enemy="{troop}"),
    api("GET loadouts/", with_token()),
    api("POST loadouts/", with_token(201), name="Light", loadout={}),
    api("DELETE loadouts/{loadout}/", private(204, 401)),
)

BATTLE_PAGES = ("", "log/", "updates/", "screen/", "report/", "replay/", "export/json")
BATTLE_READS = ("", "log/", "stream/", "report/", "states/0/", "export/json")
SHELVES = ("/battles/", "/battles/archived/")
ARCHIVE = {"type": "archive", "archived": True}
BATTLES = (
    *(page(f"GET {shelf}", anyone()) for shelf in SHELVES),
    *(
        page(f"POST {shelf}", private(302), do=ARCHIVE | {"battle": "{battle}"})
        for shelf in SHELVES
    ),
    page("GET /battles/?open={battle}", private()),
    page("GET /battles/?open={shared_battle}", owners()),
    page("POST /battles/", owners(302), do=RENAME | {"battle": "{shared_battle}"}),
    page("POST /battles/", owners(302), do=ARCHIVE | {"battle": "{shared_battle}"}),
    page("GET /battles/new/", anyone()),
    page("POST /battles/new/", anyone(302), do=MONKEYS),
    page("POST /battles/new/", private(302), do=PRIVATE_MONKEYS),
    page("GET /learn/", anyone()),
    page("POST /learn/", anyone(302)),
    page("GET /battles/new/elite/", anyone()),
    page("POST /battles/new/elite/", anyone(302), do={"game": "elite", "heroes": ["Ana"]}),
    page("GET /battles/import/", anyone()),
    page("POST /battles/import/", anyone(302), text="{battle_file}"),
    page("GET /join/?code={code}", anyone()),
    page("POST /join/", (302, 409, 302, 302), code="{code}", seat="b"),
    *(page("GET /battles/{battle}/" + part, private()) for part in BATTLE_PAGES),
    *(page("GET /battles/{shared_battle}/" + part, anyone()) for part in BATTLE_PAGES),
    page("POST /battles/{battle}/", private(302), do=START),
    page("GET /battles/{battle}/delete/", private()),
    page("POST /battles/{shared_battle}/delete/", owners(302)),
    api("DELETE battles/{battle}/", private(204, 401)),
    api("DELETE battles/{shared_battle}/", owners(204, 401)),
    api("DELETE battles/{tracker}/", (403, 403, 403, 401)),
    page("POST /battles/{shared_battle}/", owners(302), do=START),
    page("POST /battles/{battle}/share/", private(302), visibility="public"),
    page("POST /battles/{shared_battle}/share/", owners(302), visibility="public"),
    page("POST /battles/{battle}/leave/", private(302), seat="a"),
    page("POST /battles/{shared_battle}/leave/", owners(302), seat="a"),
    page("GET /battles/{mission}/", private()),
    page("POST /battles/{mission}/h1/forget-card/", private(302), card="{card}"),
    api("GET battles/", with_token()),
    api("POST battles/", with_token(201), MONKEYS),
    api("POST battles/", private(201, 401), PRIVATE_MONKEYS),
    api("POST battles/import/", with_token(201), Upload(text="{battle_file}")),
    api("POST battles/join/", (200, 409, 200, 401), code="{code}", seat="b"),
    *(api("GET battles/{battle}/" + part, private(200, 401)) for part in BATTLE_READS),
    *(api("GET battles/{shared_battle}/" + part, anyone()) for part in BATTLE_READS),
    api("GET battles/{battle}/options/", private(200, 401)),
    api("GET battles/{shared_battle}/options/", with_token()),
    api("GET battles/{battle}/hint/", private(200, 401)),
    api("GET battles/{shared_battle}/hint/", owners(200, 401)),
    api("PATCH battles/{battle}/", private(200, 401), visibility="public"),
    api("PATCH battles/{shared_battle}/", owners(200, 401), visibility="public"),
    api("PATCH battles/{shared_battle}/", owners(200, 401), name="Renamed"),
    api("PATCH battles/{shared_battle}/", owners(200, 401), archived=True),
    api("POST battles/{battle}/commands/", private(200, 401), START),
    api("POST battles/{shared_battle}/commands/", owners(200, 401), START),
    api("POST battles/{battle}/preview/", private(200, 401), ATTACK),
    api("POST battles/{shared_battle}/preview/", with_token(), ATTACK),
    api("POST battles/{battle}/measure/", private(200, 401), MOVE),
    api("POST battles/{shared_battle}/measure/", with_token(), MOVE),
    api("POST battles/{battle}/leave/", private(204, 401), seat="a"),
    api("POST battles/{shared_battle}/leave/", owners(204, 401), seat="a"),
    api("GET cards/", with_token()),
    api("POST cards/", with_token(201), name="Flamer"),
    api("DELETE cards/{card}/", private(204, 401)),
)

PRIVATE_PAGES = ("", "troops/{enrolled}/", "battles/{offered}/", *HISTORIES)
PUBLIC_PAGES = ("", "troops/{league_troop}/", "battles/{league_battle}/", *HISTORIES)
CAMPAIGN_READS = ("", "export/csv", "battles/", "ledger/", "activity/", "service/")
CAMPAIGNS = (
    page("GET /campaigns/", anyone()),
    page("POST /campaigns/", anyone(302), name="Another"),
    page("GET /campaigns/join/{invitation}/", (302, 302, 200, 200)),
    page("POST /campaigns/join/{invitation}/", anyone(302), invitation="{invitation}"),
    *(page("GET /campaigns/{campaign}/" + part, members()) for part in PRIVATE_PAGES),
    *(page("GET /campaigns/{league}/" + part, anyone()) for part in PUBLIC_PAGES),
    *(
        page("POST /campaigns/{campaign}/" + part, (302, 403, 404, 404), do=RENEW)
        for part in PRIVATE_PAGES
    ),
    page("POST /campaigns/{campaign}/", members(302), do=DROP_OUT),
    page("POST /campaigns/{campaign}/battles/{offered}/", members(302), winner="first"),
    page("POST /campaigns/{league}/", (302, 403, 403, 403), do=RENEW),
    page("POST /campaigns/{league}/", (302, 302, 403, 403), do=DROP_OUT),
    *(page("GET /campaigns/{campaign}/" + p, members()) for p in ("updates/", "export/csv")),
    page("GET /campaigns/{campaign}/feed/", members()),
    page("GET /campaigns/{campaign}/feed/?key={feed_key}", anyone()),
    page("GET /campaigns/{campaign}/feed/?key={invitation}", members()),
    page("GET /campaigns/{league}/feed/", anyone()),
    api("GET campaigns/", with_token()),
    api("POST campaigns/", with_token(201), name="Another"),
    api("POST campaigns/join/", with_token(), invitation="{invitation}"),
    api("POST campaigns/join/", with_token(404), invitation="{feed_key}"),
    *(api("GET campaigns/{campaign}/" + part, MEMBERS) for part in CAMPAIGN_READS),
    *(api("GET campaigns/{league}/" + part, anyone()) for part in CAMPAIGN_READS),
    api("GET campaigns/{campaign}/troops/{enrolled}/", MEMBERS),
    api("GET campaigns/{campaign}/battles/{reported}/", MEMBERS),
    api("GET campaigns/{league}/troops/{league_troop}/", anyone()),
    api("GET campaigns/{league}/battles/{league_battle}/", anyone()),
    # A public campaign's address is no way into a private one.
    page("GET /campaigns/{league}/troops/{enrolled}/", anyone(404)),
    page("GET /campaigns/{league}/battles/{offered}/", anyone(404)),
    api("GET campaigns/{league}/troops/{enrolled}/", with_token(404)),
    api("GET campaigns/{league}/battles/{offered}/", with_token(404)),
    page("GET /troops/{enrolled_list}/", members()),
    api("POST troops/{enrolled_list}/edits/", (403, 200, 404, 401), DESCRIBE),
    # A battle in the tracker is shared by link. The player started this one, and has the seat a.
    page("GET /battles/{tracker}/", anyone()),
    api("GET battles/{tracker}/", anyone()),
    api("POST battles/{tracker}/commands/", owners(200, 401), START),
    api("POST battles/{tracker}/commands/", with_token(403), START | {"platoon": "b1"}),
    # With the rival's seat, the player could concede for them and then confirm the result.
    page("POST /battles/{tracker}/leave/", anyone(403), seat="b"),
    api("POST battles/{tracker}/leave/", with_token(403), seat="b"),
    api("PATCH battles/{tracker}/", with_token(403), visibility="private"),
    api("PATCH battles/{tracker}/", with_token(403), name="Renamed"),
    api("PATCH battles/{tracker}/", owners(200, 401), archived=True),
)

ORDERS = (
    order("describe", ORGANIZER, visibility="public"),
    order("set_rules", ORGANIZER, rules={"total": 900}),
    order("renew_links", ORGANIZER),
    order("next_turn", ORGANIZER, confirm=True),
    order("finish", ORGANIZER, confirm=True),
    order("set_goal", ORGANIZER, goal={"last_turn": 9}),
    order("set_deadline", ORGANIZER),
    order("done", MEMBERS),
    order("rename_member", MEMBERS, member="{player}", name="Renamed"),
    order("rename_member", ORGANIZER, member="{rival}", name="Renamed"),
    order("generate_map", ORGANIZER, "{mustering}"),
    order("share_device", MEMBERS, battle="{offered}"),
    order("share_device", (200, 403, 403, 401), "{league}", battle="{league_battle}"),
    order("withdraw_result", MEMBERS, battle="{own_report}"),
    order("withdraw_result", ORGANIZER, battle="{reported}"),
    order("correct", ORGANIZER, member="{player}", amount=5, reason="Painted"),
    order("set_organizer", ORGANIZER, member="{player}"),
    order("drop_out", MEMBERS, member="{player}", confirm=True),
    order("drop_out", ORGANIZER, member="{rival}", confirm=True),
    order("reinstate", ORGANIZER, member="{dropped}"),
    order("enroll", MEMBERS, troop="{shared_troop}"),
    order("enroll", private(200, 401), troop="{troop}"),
    order("approve", ORGANIZER, troop="{enrolled}"),
    order("disband", MEMBERS, troop="{enrolled}", confirm=True),
    order("disband", ORGANIZER, troop="{rivals_enrolled}", confirm=True),
    order("set_map", ORGANIZER, width=4, height=4),
    order("paint", ORGANIZER, hexes=[[1, 1]], terrain="jungle"),
    order("place_troop", MEMBERS, troop="{unplaced}", at=[0, 0]),
    order("place_troop", ORGANIZER, troop="{rivals_enrolled}", at=[1, 0]),
    order("move_troop", MEMBERS, troop="{enrolled}", to=[1, 0]),
    order("move_troop", ORGANIZER, troop="{rivals_enrolled}", to=[1, 2]),
    order("pair", ORGANIZER, first="{enrolled}", second="{rivals_enrolled}"),
    order("pair_all", ORGANIZER),
    order("start_battle", MEMBERS, battle="{offered}"),
    order("fall_back", MEMBERS, battle="{offered}", troop="{challenger}"),
    order("fall_back", ORGANIZER, battle="{offered}", troop="{rivals_challenged}"),
    order("call_off", ORGANIZER, battle="{offered}", confirm=True),
    order("report_result", MEMBERS, battle="{offered}", result=RESULT),
    order("log_mission", MEMBERS, team=["{player}", "{rival}"]),
    order("log_mission", ORGANIZER, team=["{rival}"]),
    order("confirm_result", MEMBERS, battle="{reported}"),
    order("confirm_result", ORGANIZER, battle="{own_report}"),
    order("confirm_result", members(409, 401), battle="{confirmed}"),
    order("reverse_result", ORGANIZER, battle="{confirmed}"),
    order("renew_links", (200, 403, 403, 401), "{league}"),
    order("enroll", (200, 200, 403, 401), "{league}", troop="{shared_troop}"),
    order(
        "pair", (200, 200, 403, 401), "{league}", first="{league_troop}", second="{league_rival}"
    ),
    order(
        "pair", (200, 403, 403, 401), "{league}", first="{league_rival}", second="{league_troop}"
    ),
    order("start_battle", (200, 403, 403, 401), "{league}", battle="{league_battle}"),
    order(
        "report_result", (200, 403, 403, 401), "{league}", battle="{league_battle}", result=RESULT
    ),
)

HOOKS = "campaigns/{tournament}/webhooks/"
TOURNAMENTS = (
    *(page("GET /campaigns/{tournament}/" + part, members()) for part in ("", "screen/")),
    page("GET /campaigns/{tournament}/battles/{other_table}/", members()),
    order("take_back_turn", ORGANIZER, "{tournament}"),
    order("enter", ORGANIZER, "{tournament}", names=["Eve"]),
    order("set_rounds", ORGANIZER, "{tournament}", minutes=45),
    order("set_clock", ORGANIZER, "{tournament}", running=True),
    order("swap", ORGANIZER, "{tournament}", first="{entrant}", second="{other_entrant}"),
    order("score", MEMBERS, "{tournament}", battle="{own_table}", winner="{entrant}"),
    order("score", ORGANIZER, "{tournament}", battle="{other_table}"),
    order("enroll", ORGANIZER, "{tournament}", troop="{shared_troop}", member="{other_entrant}"),
    page(f"GET /{HOOKS}", (200, 403, 404, 404)),
    page(f"POST /{HOOKS}", (302, 403, 404, 404), do={"type": "remove", "webhook": "{webhook}"}),
    api(f"GET {HOOKS}", ORGANIZER),
    api(f"POST {HOOKS}", (201, 403, 404, 401), url="https://hooks.test/other"),
    api("DELETE " + HOOKS + "{webhook}/", (204, 403, 404, 401)),
    api("GET " + HOOKS + "{webhook}/deliveries/", ORGANIZER),
    api("POST " + HOOKS + "{webhook}/deliveries/", (201, 403, 404, 401)),
    api("GET campaigns/{campaign}/webhooks/{webhook}/deliveries/", (404, 403, 404, 401)),
)

NOTIFICATIONS = (
    page("GET /account/waiting/", anyone()),
    page("GET /account/reminders/", signed_in()),
    page("POST /account/reminders/", signed_in(302), stop="1"),
    page("GET POST /account/reminders/verify/{verify_token}/", anyone()),
    page("GET POST /account/reminders/verify/{stop_token}/", anyone(404)),
    page("GET POST /account/reminders/stop/{stop_token}/", anyone()),
    page("GET POST /account/reminders/stop/{player_user}/", anyone(404)),
    api("GET me/waiting/", with_token()),
    api("GET me/reminders/", with_token()),
    api("POST me/reminders/", with_token(), on=False),
)

DUEL = {"kind": "duel", "opponent": "red-fangs"}
SIMULATIONS = (
    page("GET /troops/{troop}/duel/", private()),
    page("GET /troops/{shared_troop}/duel/", anyone()),
    page("POST /troops/{shared_troop}/duel/", anyone(302), do=DUEL | {"troop": "{shared_troop}"}),
    page("POST /troops/{shared_troop}/duel/", private(302), do=DUEL | {"troop": "{troop}"}),
    page("GET /lab/balance/", anyone()),
    page("GET /lab/balance/?draft={draft}", private()),
    page("POST /lab/balance/", anyone(302), do={"kind": "balance"}),
    page("POST /lab/balance/", private(302), do={"kind": "balance", "draft": "{draft}"}),
    page("GET /lab/simulations/{simulation}/", private()),
    page("POST /lab/simulations/{simulation}/", private(302)),
    page("POST /lab/simulations/{simulation}/replay/", private(302)),
    api("GET simulations/", with_token()),
    api("POST simulations/", private(201, 401), DUEL | {"troop": "{troop}"}),
    api("POST simulations/", private(201, 401), kind="balance", draft="{draft}"),
    api("GET simulations/{simulation}/", private(200, 401)),
    api("POST simulations/{simulation}/cancel/", private(200, 401)),
    api("POST simulations/{simulation}/replay/", private(200, 401)),
)

ROWS = table(
    *SITE,
    *ACCOUNTS,
    *RULEBOOKS,
    *TROOPS,
    *BATTLES,
    *SIMULATIONS,
    *CAMPAIGNS,
    *ORDERS,
    *TOURNAMENTS,
    *NOTIFICATIONS,
)
