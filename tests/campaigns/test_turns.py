from datetime import UTC, datetime, timedelta

import pytest

from tests.campaigns.club import Club, Player
from tests.tasks import run_tasks

NOON = datetime(2031, 3, 25, 12, tzinfo=UTC)


def as_it_stands(club):
    return [(m["balance"], m["done"], m["troops"]) for m in club.olga.campaign["members"]]


def test_done_lasts_for_one_turn(club):
    assert club.ana.order("done", turn=1)["done"] == "You are done. Still to finish: Bo."
    assert (club.ana.standing["done"], club.bo.standing["done"]) == (True, False)
    club.olga.order("next_turn")
    assert club.bo.refused("done", turn=1) == (409, "stale")
    assert not club.ana.standing["done"]


def test_a_turn_is_taken_back_whole_and_only_once(db):
    club = Club(recruits=1).start()
    ana, squad = club.ana, club.ana.squads(club.ana.fangs)["Breakers"]["id"]
    ana.order("move_troop", troop=ana.guard, to=[0, 2])
    assert ana.tries_edit(ana.fangs, "add_primates", target=squad).status_code == 200
    ana.order("done")
    before = as_it_stands(club)
    club.olga.order("next_turn")
    assert as_it_stands(club) != before
    assert club.olga.order("take_back_turn", turn=1)["turn"] == 1
    assert as_it_stands(club) == before
    assert ana.tries_edit(ana.fangs, "add_primates", target=squad).json()["code"] == "no-recruits"
    assert club.olga.refused("take_back_turn") == (409, "too-late")
    assert Player("Cy").join(club.olga).muster().balance == club.bo.balance


@pytest.mark.parametrize("deed", ["a move", "a purchase"])
def test_not_once_something_has_happened(club, deed):
    ana = club.ana
    club.olga.order("next_turn")
    if deed == "a move":
        ana.order("move_troop", troop=ana.guard, to=[0, 2])
    else:
        ana.tries_edit(ana.fangs, "add_primates", target=ana.squads(ana.fangs)["Breakers"]["id"])
    assert club.olga.refused("take_back_turn") == (409, "too-late")


def test_a_deadline_ends_the_turn_and_keeps_its_hour_as_the_clocks_change(club, time_machine):
    def after(**time):
        time_machine.shift(timedelta(**time))
        run_tasks()
        return club.olga.campaign["turn"], club.olga.campaign["deadline"]

    time_machine.move_to(NOON, tick=False)
    club.olga.order("set_deadline", at="2031-03-25T14:00Z")
    told = club.olga.order("set_deadline", at="2031-03-26T19:00", zone="Europe/Oslo", every=7)
    assert told["done"] == "Turn 1 ends on Wed 26 Mar at 19:00 CET, and each later turn 7 days on."
    battle, before = club.meet(), club.bo.balance
    assert after(hours=29) == (1, "2031-03-26T18:00:00Z")
    assert after(hours=1) == (2, "2031-04-02T17:00:00Z")
    assert club.bo.balance == before + 20
    assert club.ana.read(f"battles/{battle}/")["status"] == "offered"
    assert club.olga.order("take_back_turn")["turn"] == after(hours=1)[0] == 1
    assert after(days=30) == (2, "2031-04-30T17:00:00Z")
    club.olga.order("set_deadline")
    assert after(days=30) == (2, None)


def test_a_deadline_stops_repeating_when_no_one_plays(club, time_machine):
    time_machine.move_to(NOON, tick=False)
    club.olga.order("set_deadline", at="2031-03-25T14:00Z", every=1)
    for day in range(9):
        if day == 1:
            club.ana.order("done")
        time_machine.shift(timedelta(days=1))
        run_tasks()
    assert (club.olga.campaign["turn"], club.olga.campaign["deadline"]) == (6, None)
    assert "No one has played for 3 turns" in club.olga.listed("activity/")[0]["text"]


def test_a_goal_that_was_set_since_outlasts_taking_a_turn_back(club):
    club.olga.order("next_turn")
    club.olga.order("set_goal", goal={"last_turn": 5})
    assert club.olga.order("take_back_turn")["goal"]["last_turn"] == 5


def test_a_deadline_goes_with_the_turn_that_an_organizer_ends(club, time_machine):
    time_machine.move_to(NOON, tick=False)
    club.olga.order("set_deadline", at="2031-03-25T14:00Z")
    club.olga.order("next_turn")
    time_machine.shift(timedelta(days=1))
    assert (run_tasks(), club.olga.campaign["turn"]) == (1, 2)


@pytest.mark.parametrize(
    "fields",
    [{"at": "2001-01-01T10:00"}, {"at": "9999-12-31T23:59"}, {"at": "Friday"}, {"zone": "../x"}],
)
def test_a_deadline_that_cannot_be_is_refused(club, fields):
    answer = club.olga.tries("set_deadline", **{"at": "Friday"} | fields).json()
    assert (answer["status"], answer["path"]) == (400, f"/{next(iter(fields))}")


@pytest.mark.parametrize(
    ("goal", "champion"), [({"last_turn": 2}, "Ana"), ({"points": 3}, "Ana"), ({"hexes": 3}, "Bo")]
)
def test_a_goal_closes_the_campaign_with_a_champion(club, goal, champion):
    ana, bo, olga = club.ana, club.bo, club.olga
    olga.order("set_goal", goal=goal)
    assert olga.order("next_turn")["status"] == "running"
    ana.report(battle := club.pair())
    bo.order("confirm_result", battle=battle)
    bo.order("move_troop", troop=bo.guard, to=[3, 2])
    ended = olga.order("next_turn")
    assert ended["done"] == f"The campaign is over. {champion} is its champion."
    assert (ended["turn"], ended["champions"]) == (2, [ended["members"][0]["id"]])
    assert {t["moves_left"] for m in ended["members"] for t in m["troops"]} == {0}
    page = ana.browser.get(ana.page).text
    assert "Champion" in page
    assert not any(offer in page for offer in ("bright edge", "move left", "reachable", "I'm done"))
    assert olga.order("take_back_turn")["status"] == "running"


def test_a_page_asks_before_it_ends_a_campaign_and_the_api_does_not(club):
    olga = club.olga
    assert "for everyone" in olga.tap(olga.page, {"type": "finish"}).text
    assert olga.campaign["status"] == "running"
    assert olga.order("finish")["done"] == "The campaign is over. Ana and Bo share first place."


def test_a_late_joiner_is_paid_what_the_others_were(league):
    for _ in range(3):
        league.olga.order("next_turn")
    league.olga.order("set_rules", rules={"income": 50})
    cy = Player("Cy").join(league.olga).muster()
    assert [row["amount"] for row in cy.listed(f"ledger/?member={cy.id}&kind=income")] == [30]


def test_the_builder_says_how_deep_a_debt_is(league):
    ana = league.ana
    league.olga.order("correct", member=ana.id, amount=-ana.balance - 1541.5, reason="A fine")
    roster = ana.roster(ana.fangs)
    assert "1541.5</b> scrap in debt" in ana.browser.get(roster["page"]).text
    assert roster["problems"][0]["message"] == "Its treasury is 1541.5 scrap in debt."
