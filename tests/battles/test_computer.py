"""The computer's play, as plain functions."""

import json
import random
from functools import partial

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.engine import Remark
from battles.match import Match
from battles.monkeys import computer
from battles.monkeys.computer.veteran import Veteran
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.state import SIDES, Scoring
from core.errors import Problem
from core.shapes import parse, to_json
from roster.rules.file import TroopFile
from rulebooks.catalogue import version_id
from rulebooks.starter import latest, starter
from tests.battles.table import Game, grenadier, rifles
from tests.rulebooks.club import CLUB
from tests.troops import file, files, gun, platoon, primate, squad

LATEST = latest()
ODD = replace(LATEST, battle=replace(LATEST.battle, actions=3, board=(14, 30), smoke_width=1))


def played_out(match, caplog):
    """As a site plays it: with no memory from one command to the next."""
    for _ in range(3000):
        decisions = (computer.decide(match.state, side, match.book) for side in SIDES)
        if (decision := next(filter(None, decisions), None)) is None:
            break
        assert decision.title
        assert decision.reason
        record = match.play(decision.command)
        assert not any(isinstance(event, Remark) for event in record.events)
    assert (match.state.status, match.legal_commands()) == ("finished", [])
    assert caplog.records == []
    return match.state


def against_itself(troops, book, seed=1, files=None, **setup):
    levels = {"a": "veteran", "b": "recruit"} if seed % 2 else {"a": "recruit", "b": "veteran"}
    setup = NewMonkeysBattle(troops, version_id(book), computer=levels, **setup)
    return Match(MONKEYS, setup, partial(random.Random(seed).randint, 1, 6), files, [book])


@pytest.mark.parametrize(("scenario", "seed"), [("battle", 1), ("ambush", 1), ("ambush", 2)])
@pytest.mark.parametrize("book", [starter(), LATEST, CLUB, ODD], ids=["1", "2", "club", "odd"])
def test_it_plays_either_side_to_the_end_within_the_rules(book, scenario, seed, caplog):
    troops = ["red-fangs", "canopy-guard"]
    state = played_out(against_itself(troops, book, seed, scenario=scenario), caplog)
    assert any(not unit.is_standing for unit in state.units)


@settings(max_examples=15)
@given(files, files, st.integers(0, 9), st.sampled_from(["battle", "ambush", "free"]))
def test_no_troop_is_so_odd_that_it_stalls(caplog, first, second, seed, scenario):
    troops = {"x": parse(first, TroopFile), "y": parse(second, TroopFile)}
    try:
        match = against_itself(["x", "y"], LATEST, seed, troops, scenario=scenario)
    except Problem:
        assume(False)
    played_out(match, caplog)


def test_against_itself_with_no_way_to_win_it_calls_a_draw(caplog):
    shell = squad(primate("baboon", gun("pistol"), armor=["heavy-armor"]))
    troop = parse(file(platoon(shell)), TroopFile)
    match = against_itself(["x", "x"], starter(), files={"x": troop}, scenario="free")
    state = played_out(match, caplog)
    assert (state.winner, state.round) == (None, computer.LAST_ROUND + 1)


def test_a_fault_in_its_thinking_costs_it_only_the_turn(monkeypatch, caplog):
    monkeypatch.setattr(Veteran, "squad_ideas", lambda *args: 1 / 0)
    game = Game.on_map()
    assert computer.decide(game.state, "a", game.book).title == "End your turn"
    assert "ZeroDivisionError" in caplog.text


def position(red, blue=None, **squares):
    return Game.on_map(red, blue, book=LATEST, **squares)


def take_turn(game):
    """The veteran's decisions for the first side, up to the end of its turn."""
    taken = []
    while (decision := computer.decide(game.state, "a", game.book)).title != "End your turn":
        taken.append(decision)
        game.do(**json.loads(to_json(decision.command)))
    return taken


def test_deciding_changes_nothing_and_gives_the_same_answer_again():
    game = position(rifles(), a1s1=(20, 40), b1s1=(20, 22))
    before = to_json(game.state)
    assert computer.decide(game.state, "a", LATEST) == computer.decide(game.state, "a", LATEST)
    assert to_json(game.state) == before
    assert computer.decide(game.state, "b", LATEST) is None


def test_it_shoots_at_what_it_can_hurt_rather_than_the_nearest():
    shelled = squad(primate("baboon", gun("pistol"), armor=["heavy-armor"], count=5), name="Shells")
    blue = [shelled, squad(rifles(), name="Bare")]
    game = position(rifles(), blue, a1s1=(20, 40), b1s1=(20, 34), b1s2=(20, 20))
    first = take_turn(game)[0]
    assert (first.title, "should fall" in first.reason) == ("Fire Squad at Bare", True)


@pytest.mark.parametrize("marked", ["b1s1", "b1s2"])
def test_it_follows_up_its_tracers(marked):
    blue = [squad(rifles()), squad(rifles())]
    game = position(rifles(), blue, a1s1=(20, 40), b1s1=(12, 24), b1s2=(28, 24))
    game.do("set_tracer", unit="a1s1p1", target=marked)
    first = take_turn(game)[0]
    assert (first.command.target, "tracers" in first.reason) == (marked, True)


def test_under_fire_it_takes_cover():
    game = position(rifles(), primate("gorilla", count=8), a1s1=(20, 50), b1s1=(20, 21))
    game.paint("cover", range(26, 36), range(36, 44))
    take_turn(game)
    assert all(game.state.map.at(unit.at) == "c" for unit in game["a1s1"].units)


def test_it_contests_the_point_that_would_lose_it_the_battle():
    blue = [squad(rifles()), squad(rifles())]
    game = position(rifles(), blue, scenario="battle", a1s1=(20, 60), b1s1=(4, 35), b1s2=(20, 35))
    game.state.scoring = Scoring(needs_holders=True)
    game.next_turn(2)
    assert game.state.lead.side == "b"
    take_turn(game)
    game.do("end_turn")
    assert game.state.lead is None


def test_it_lays_smoke_over_a_squad_that_is_caught_in_the_open():
    red = [squad(grenadier("smoke-grenade")), squad(primate("gorilla", gun("pistol"), count=6))]
    blue = rifles(weapon="sniper-rifle", count=10)
    game = position(red, blue, a1s1=(20, 70), a1s2=(20, 64), b1s1=(20, 2))
    game.do("set_actions", squad="a1s2", left=0)
    take_turn(game)
    assert game.state.clouds_over(game["a1s2"])


def test_it_stuns_what_it_cannot_kill():
    giants = primate("gorilla", gun("pistol"), armor=["light-power-armor"], count=5)
    game = position([rifles(), grenadier("stun-grenade")], giants, a1s1=(20, 40), b1s1=(20, 25))
    assert "be stunned" in take_turn(game)[0].reason
    assert "stunned" in game.statuses("b1s1")


@pytest.mark.parametrize(
    ("enemy", "spare"),
    [
        (primate("baboon", gun("pistol"), armor=["heavy-power-armor"], count=5), "inc"),
        (primate("gorilla", count=5), "ap"),
    ],
)
def test_it_loads_the_spare_that_suits_the_enemy(enemy, spare):
    game = position(rifles(None, "inc", "ap", count=1), enemy, a1s1=(20, 40), b1s1=(20, 25))
    game.do("mark_empty", weapon="a1s1p1w1")
    take_turn(game)
    assert game["a1s1p1w1"].ammo == spare


def test_slow_apes_ride_toward_the_points():
    riders = squad(primate("gorilla", count=5), vehicles=[{"vehicle": "apc"}])
    game = position(riders, scenario="battle", a1s1=(20, 70), b1s1=(20, 1))
    assert take_turn(game)[0].title == "Put Squad in APC"
    assert game.state.position(game["a1s1p1"])[1] < 70 - 2 * 12


@pytest.mark.parametrize(("ammo", "is_marking"), [("trc", True), (None, False)])
def test_it_counts_on_the_bonus_that_its_tracers_will_earn(ammo, is_marking):
    red, blue = [rifles(ammo, count=1), rifles()], primate("gorilla", count=10)
    reasons = [d.reason for d in take_turn(position(red, blue, a1s1=(20, 40), b1s1=(20, 22)))]
    assert any("earn +1 for the next round" in reason for reason in reasons) == is_marking


@pytest.mark.parametrize(("holder", "nearer"), [("b1s1", "b1s2"), ("b1s2", "b1s1")])
def test_it_shoots_first_at_those_who_stand_at_a_point(holder, nearer):
    blue = [squad(rifles()), squad(rifles())]
    squares = {"a1s1": (20, 52), holder: (20, 35), nearer: (11, 44)}
    game = position(rifles(), blue, scenario="battle", **squares)
    game.state.scoring = Scoring(needs_holders=True, keeps_score=True)
    game.do("set_actions", squad="a1s1", left=1)
    first = computer.decide(game.state, "a", LATEST)
    assert (first.command.target, "at a point" in first.reason) == (holder, True)
