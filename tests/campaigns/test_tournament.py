import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.campaigns.club import Player
from tests.campaigns.event import Event
from tests.cast import refusal
from tests.tasks import run_tasks

pytestmark = pytest.mark.django_db


def test_eight_players_play_three_rounds_to_a_champion_and_a_sheet():
    event = Event(joining=(), walking_in=["=Al", *"BCDEFGH"])
    met = set()
    for _ in range(3):
        tables = event.next_round().tables()
        assert [game["table"] for game in tables] == [1, 2, 3, 4]
        met |= {frozenset(game["players"]) for game in tables}
        event.play_round()
    ended = event.olga.order("next_turn")
    assert (len(met), ended["status"], ended["turn"]) == (12, "finished", 3)
    assert ended["done"] == "The tournament is over. =Al is its champion."
    assert ended["champions"] == [event.members()["=Al"]["id"]]
    sheet = event.olga.get(f"{event.olga.path}export/csv").content.decode("utf-8-sig")
    first, *_, last = rows = list(csv.DictReader(sheet.splitlines()))
    assert (len(rows), first["Place"], first["Player"], first["Points"]) == (8, "1", "'=Al", "9")
    assert (first["Round 3"][:5], last["Round 1"][:8]) == ("Beat ", "Lost to ")


def test_the_first_round_is_not_by_joining_order():
    event, seen = Event(joining=(), walking_in=list("ABCDEF")), set()
    for _ in range(4):
        seen.add(frozenset(frozenset(game["players"]) for game in event.next_round().tables()))
        event.olga.order("take_back_turn")
    assert len(seen) > 1
    assert (event.olga.campaign["goal"]["last_turn"], event.olga.listed("battles/")) == (None, [])


def test_a_score_counts_once_both_give_it_and_only_an_organizer_changes_it():
    event = Event(walking_in=()).next_round()
    (ana, bo), battle = event.players, event.table_of("Ana")["id"]
    for player, winner in ((ana, ana.id), (ana, ana.id), (bo, bo.id)):
        player.order("score", battle=battle, winner=winner)
        assert (ana.standing["points"], event.table_of("Ana")["to_confirm"]) == (0, True)
    assert ana.refused("withdraw_result", battle=battle)[0] == 403
    assert ana.refused("score", battle=battle, winner=event.olga.id)[0] == 400
    ana.order("score", battle=battle, winner=bo.id)
    assert bo.standing["points"] == 3
    assert ana.refused("score", battle=battle, winner=ana.id) == (409, "battle-confirmed")
    event.olga.order("score", battle=battle)
    assert (ana.standing["points"], bo.standing["points"], bo.balance) == (1, 1, 400)
    event.olga.order("withdraw_result", battle=battle)
    assert event.table_of("Ana")["status"] == "offered"


def test_the_next_round_needs_every_result_and_asks_of_one_that_only_a_player_gave():
    event = Event(joining=["Ana"], walking_in=["Bo", "Cy", "Di"]).next_round()
    (ana,), own = event.players, event.table_of("Ana")
    ana.order("score", battle=own["id"], winner=ana.id)
    assert event.olga.refused("next_turn", confirm=True) == (409, "no-result")
    (other,) = (game for game in event.tables() if game["id"] != own["id"])
    event.olga.order("score", battle=other["id"], winner=other["members"][0])
    assert event.olga.refused("next_turn") == (409, "confirm-needed")
    assert set(event.next_round().tables()[0]["members"]) == {ana.id, other["members"][0]}
    assert ana.standing["points"] == 3


def test_a_tracked_game_proposes_its_result_and_costs_nothing():
    event = Event(walking_in=()).with_lists().next_round()
    (ana, bo), game = event.players, event.table_of("Ana")
    before, side = bo.roster(bo.standing["troops"][0]["id"]), "ab"[game["members"].index(bo.id)]
    ana.order("start_battle", battle=game["id"])
    tracker = ana.get(f"battles/{event.table_of('Ana')['tracker']}/").json()
    bo.play(tracker, "set_condition", unit=f"{side}1s2p1", condition="wia")
    bo.play(tracker, "set_condition", unit=f"{side}1s1p1", condition="kia")
    bo.play(tracker, "concede", side=side)
    ana.order("confirm_result", battle=game["id"])
    assert (ana.standing["points"], ana.listed("service/")) == (3, [])
    assert bo.roster(bo.standing["troops"][0]["id"]) == before
    assert refusal(bo.command(tracker, "undo")) == (409, "sealed")


def test_a_list_is_secret_and_can_change_until_its_first_round():
    event = Event().with_lists()
    ana, bo = event.players
    entry = ana.standing["troops"][0]
    assert (bo.roster(entry["id"]), bo.get(f"troops/{entry['troop']}/").status_code) == (None, 404)
    assert "Cinder" not in bo.browser.get(entry["page"]).text
    assert "Cinder" in event.olga.browser.get(entry["page"]).text
    ana.order("enroll", troop="canopy-guard")
    assert [troop["name"] for troop in ana.standing["troops"]] == ["Canopy Guard"]
    assert ana.balance == bo.balance
    assert ana.refused("enroll", troop="red-fangs", member=bo.id)[0] == 403
    assert "Cy and Di" in event.olga.tries("next_turn").json()["detail"]

    event.next_round()
    squad = bo.roster(entry["id"])["platoons"][0]["squads"][1]["id"]
    assert refusal(ana.tries_edit(entry["id"], "remove", target=squad)) == (409, "list-locked")
    assert ana.refused("enroll", troop="red-fangs") == (409, "list-locked")
    event.olga.order("enroll", troop="red-fangs", member=event.members()["Cy"]["id"])
    late = Player("Eve").join(event.olga)
    for troop in ("red-fangs", "canopy-guard"):
        late.order("enroll", troop=troop)


def test_a_list_over_the_total_is_refused():
    (ana, _) = Event(rules={"total": 100}).players
    assert "a list here may cost 100" in ana.tries("enroll", troop="red-fangs").json()["detail"]


def test_a_late_entry_is_paired_with_the_bye_and_a_drop_gives_one():
    event = Event(joining=(), walking_in=list("ABC")).next_round()
    (idle,) = (name for name, member in event.members().items() if member["byes"])
    assert event.members()[idle]["points"] == 3
    event.olga.order("enter", names=["Late"])
    event.olga.order("pair_all")
    assert set(event.tables()[1]["players"]) == {idle, "Late"}
    assert event.members()[idle]["points"] == 0
    assert event.olga.refused("pair_all") == (409, "no-one-to-pair")
    event.olga.order("drop_out", member=event.members()["Late"]["id"], confirm=True)
    assert (len(event.tables()), event.members()[idle]["byes"]) == (1, [1])
    event.play_round().next_round()
    assert idle in event.tables()[0]["players"]
    event.olga.order("reinstate", member=event.members()["Late"]["id"])


def test_a_swap_moves_a_table_or_the_bye_and_asks_before_a_repeat():
    def swap(*names, **fields):
        first, second = (event.members()[name]["id"] for name in names)
        return event.olga.tries("swap", first=first, second=second, **fields)

    event = Event(joining=(), walking_in=list("ABC")).next_round()
    ((one, two),) = (game["players"] for game in event.tables())
    (three,) = set("ABC") - {one, two}
    assert swap(two, three).status_code == 200
    assert (event.tables()[0]["players"], event.members()[two]["byes"]) == ([one, three], [1])
    event.play_round()
    assert refusal(swap(two, three)) == (409, "battle-confirmed")
    (idle,) = {one, three} - set(event.next_round().tables()[0]["players"])
    warning = swap(two, idle).json()["detail"]
    assert f"have already met. {two} has already had a bye." in warning


def test_one_who_was_entered_can_take_their_place_once():
    event = Event()
    body = {"invitation": event.olga.campaign["invitation"], "member": event.members()["Cy"]["id"]}
    assert Player("").make("campaigns/join/", body)["you"] == body["member"]
    for member in (body["member"], event.olga.id):
        taken = Player("").post("campaigns/join/", body | {"member": member})
        assert refusal(taken) == (409, "place-taken")
    assert event.olga.refused("enter", names=["Eve", "cy"]) == (409, "name-taken")
    assert "Eve" not in event.members()


def test_the_clock_runs_pauses_and_ends_no_round(time_machine):
    def clock(minutes=0, **fields):
        time_machine.shift(timedelta(minutes=minutes))
        return event.olga.order("set_clock", **fields)["rounds"]["seconds_left"] / 60

    time_machine.move_to(timezone.now(), tick=False)
    event = Event().next_round()
    assert [clock(9, running=True), clock(20, running=False), clock(20, add=5)] == [60, 40, 45]
    assert [clock(running=True), clock(50)] == [45, 0]
    assert (run_tasks(), event.olga.campaign["turn"]) == (0, 1)
    rounds = event.play_round().next_round().olga.campaign["rounds"]
    assert (rounds["seconds_left"], rounds["running"]) == (3600, False)


def test_each_kind_refuses_the_orders_of_the_other(league):
    assert Event().olga.refused("set_map", width=3, height=3) == (409, "wrong-kind")
    assert league.olga.refused("enter", names=["Cy"]) == (409, "wrong-kind")


def test_the_ledger_tells_nothing_of_a_rivals_secret_list():
    event = Event().with_lists()
    ana, bo = event.players
    squad = ana.squads(entry := ana.standing["troops"][0]["id"])["Breakers"]["id"]
    ana.tries_edit(entry, "remove", target=squad)
    assert "Breakers" in event.olga.browser.get(f"{bo.page}ledger/").text
    assert "Breakers" not in bo.browser.get(f"{bo.page}ledger/").text
    assert {row["member"] for row in bo.listed("ledger/")} == {bo.id}
    event.next_round()
    assert "Breakers" in bo.browser.get(f"{bo.page}ledger/").text


def test_a_replaced_list_is_kept_only_if_it_is_more_than_a_copy():
    ana, _ = Event().players
    original = ana.troop()["id"]
    for _ in range(3):
        ana.order("enroll", troop=original)
    assert ana.user.troops.count() == 2
    squad = ana.squads(entry := ana.standing["troops"][0]["id"])["Breakers"]["id"]
    ana.tries_edit(entry, "remove", target=squad)
    ana.order("enroll", troop=original)
    assert ana.user.troops.count() == 3


def test_a_list_goes_with_the_place_that_is_taken():
    event, cy = Event(), Player("")
    event.olga.order("enroll", troop="red-fangs", member=(id := event.members()["Cy"]["id"]))
    body = {"invitation": event.olga.campaign["invitation"], "member": id}
    cy.enter(cy.make("campaigns/join/", body))
    assert (cy.user.troops.count(), event.olga.user.troops.count()) == (1, 0)


def test_the_next_round_asks_of_a_score_that_the_tracker_denies():
    event = Event(walking_in=(), goal={"last_turn": 2}).with_lists().next_round()
    (ana, bo), game = event.players, event.table_of("Ana")
    ana.order("start_battle", battle=game["id"])
    tracker = ana.get(f"battles/{event.table_of('Ana')['tracker']}/").json()
    bo.play(tracker, "concede", side="ab"[game["members"].index(bo.id)])
    bo.order("score", battle=game["id"], winner=bo.id)
    doubt = "Table 1 is reported as victory for Bo. In the tracker, Ana won."
    assert doubt in event.olga.tries("next_turn").json()["detail"]


def test_a_result_withdrawn_after_a_drop_becomes_a_bye():
    event = Event(walking_in=()).next_round()
    (ana, bo), battle = event.players, event.table_of("Ana")["id"]
    bo.order("score", battle=battle, winner=bo.id)
    bo.order("drop_out", confirm=True)
    event.olga.order("withdraw_result", battle=battle)
    assert (event.tables(), ana.standing["byes"]) == ([], [1])


def test_a_champion_who_deletes_their_account_stays_champion_until_it_is_opened_again():
    event = Event(walking_in=()).next_round().play_round().next_round()
    (ana, _), olga = event.players, event.olga
    ana.make("me/delete/", {"confirm": True})
    assert olga.campaign["champions"] == [ana.id]
    assert "Ana" in olga.browser.get(olga.page).text
    olga.order("finish", finished=False)
    assert event.members()["Ana"]["dropped"]
