"""A campaign's activity, as a bot that follows it reads it."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns import writer
from campaigns.models import Campaign
from tests.campaigns.club import Club, Player
from tests.cast import refusal


def latest(club):
    return club.olga.read("activity/")["results"][0]


def test_what_is_new_comes_oldest_first_across_pages_and_only_once(league):
    olga, seen = league.olga, latest(league)["id"]
    assert olga.listed(f"activity/?after={seen}") == []
    campaign, news = Campaign.objects.get(), [f"News {number}" for number in range(60)]
    for text in news:
        writer.announce(campaign, "correct", text)
    Player("Eve").make("campaigns/", {"name": "Another war"})
    new = olga.listed(f"activity/?after={seen}")
    assert [line["text"] for line in new] == news
    assert olga.listed(f"activity/?after={new[-2]['id']}") == new[-1:]
    assert olga.listed("activity/?after=0") == olga.listed("activity/")[::-1]
    assert len(olga.listed("activity/?after=0&kind=joined")) == 2
    for odd in ("-1", "x", "9" * 30):
        assert refusal(olga.get(f"{olga.path}activity/?after={odd}")) == (400, "malformed")


def test_a_result_is_told_as_data_that_outlasts_its_reversal(club):
    ana, bo, battle = club.ana, club.bo, club.meet()
    about = {"troops": [ana.fangs, bo.fangs], "battles": [battle]}
    assert latest(club)["facts"] == about | {"by": ana.id, "at": [1, 0], "holder": bo.id}
    cinder = bo.units(bo.fangs)["Cinder"]["id"]
    ana.report(battle, second={"losses": [{"unit": cinder, "killed": True}]})
    won = {"winners": [ana.id], "losers": [bo.id], "purses": {}, "fallen": []}
    assert latest(club)["facts"] == about | {"by": ana.id, "outcome": won}
    rules = bo.order("confirm_result", battle=battle)["rules"]
    won |= {"purses": {ana.id: rules["win"], bo.id: rules["loss"]}, "fallen": [cinder]}
    club.olga.order("reverse_result", battle=battle)
    reversal, confirmation = (line["facts"] for line in ana.read("activity/")["results"][:2])
    assert confirmation == about | {"by": bo.id, "at": [1, 0], "holder": ana.id, "outcome": won}
    assert reversal == about | {"by": club.olga.id, "at": [1, 0], "holder": bo.id}


def test_every_way_to_end_names_its_winners_and_losers(league):
    def told():
        outcome = latest(league)["facts"]["outcome"]
        return outcome["winners"], outcome["losers"]

    ana, bo, battle = league.ana, league.bo, league.pair()
    ana.report(battle, "second")
    assert told() == ([bo.id], [ana.id])
    ana.report(battle, None)
    assert told() == ([], [])
    ana.order("log_mission", team=[ana.id, bo.id], won=True)
    assert told() == ([ana.id, bo.id], [])
    ana.order("log_mission", team=[ana.id])
    assert told() == ([], [ana.id])


def test_other_orders_say_whom_and_what_they_are_about(club):
    def facts(type, **fields):
        olga.order(type, confirm=True, **fields)
        told = latest(club)["facts"]
        assert told.pop("by") == olga.id
        return told

    olga, ana, bo = club.olga, club.ana, club.bo
    assert facts("correct", member=bo.id, amount=-2.5, reason="Late") == {
        "member": bo.id,
        "amount": -2.5,
    }
    assert facts("approve", troop=bo.fangs, approved=False) == {"troops": [bo.fangs], "on": False}
    assert facts("set_organizer", member=ana.id) == {"member": ana.id, "on": True}
    moved = facts("move_troop", troop=bo.guard, to=[3, 2])
    assert moved == {"troops": [bo.guard], "at": [3, 2], "holder": bo.id}
    declined = facts("fall_back", battle=club.meet(), troop=bo.fangs)
    assert (declined["member"], declined["holder"]) == (bo.id, ana.id)
    paired = facts("pair_all")
    battle = olga.read("battles/")["results"][0]
    assert paired == {"battles": [battle["id"]], "troops": battle["troops"]}
    enrolled = facts("enroll", troop="red-fangs")
    assert enrolled["amount"] == olga.balance - olga.campaign["rules"]["total"]
    disbanded = facts("disband", troop=enrolled["troops"][0])
    assert disbanded == enrolled | {"amount": -enrolled["amount"]}
    assert facts("drop_out", member=bo.id) == facts("reinstate", member=bo.id) == {"member": bo.id}
    assert facts("finish") == {"on": True, "champions": [ana.id]}


@pytest.mark.django_db(transaction=True)
def test_lines_from_before_there_were_facts_keep_their_ids_and_words():
    olga = Player("Olga")
    olga.enter(olga.make("campaigns/", {"name": "Banana War"}))
    (line,) = olga.listed("activity/")
    newest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("campaigns", "0001_initial")])
    finally:
        MigrationExecutor(connection).migrate(newest)
    assert olga.listed("activity/") == [line | {"facts": {}}]


@pytest.mark.django_db(transaction=True)
def test_an_older_campaigns_back_pay_is_read_from_its_ledger():
    club = Club().start()
    for income in (10, 25):
        club.olga.order("set_rules", rules={"income": income})
        club.olga.order("next_turn")
    Campaign.objects.update(back_pay=0)
    for name in ("0003_tournaments_and_turns", "0004_back_pay_so_far"):
        MigrationExecutor(connection).migrate([("campaigns", name)])
    assert Campaign.objects.get().back_pay == 35
