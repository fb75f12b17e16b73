"""The guided battle teaches every point, whatever the dice and whatever the learner does."""

import random
import re
from contextlib import suppress

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from battles.live.parts import Viewer
from battles.match import Match
from battles.models import Battle
from battles.monkeys.game import MONKEYS
from battles.monkeys.lesson.advice import advice
from battles.monkeys.lesson.steps import STEPS, TOPICS
from battles.monkeys.pages.coach import coach
from battles.monkeys.rules import by_hand, firing, reloading, scenario, smoke, terrain
from battles.monkeys.rules.events.fighting import Attacked
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.turns import EndTurn
from core.errors import Problem
from rulebooks.reference import search
from rulebooks.starter import latest
from tests.cast import refusal
from tests.rulebooks.club import upload
from tests.tasks import run_tasks

TITLES = [
    "Moving",
    "Cover",
    "An attack",
    "Armor",
    "Tracers",
    "Smoke",
    "Running dry",
    "Stun",
    "Spares",
    "Winning",
]
FITS_THE_CARD = 170
"""Characters, in four lines on a phone."""


class Learner:
    """It keeps all that the coach has said, and checks each fact against the table."""

    def __init__(self, die):
        self.match = Match(MONKEYS, NewMonkeysBattle(lesson=True), die)
        self.state, self.book, self.heard, self.taught = (
            self.match.state,
            self.match.book,
            [],
            set(),
        )

    def listen(self):
        now = advice(self.state, self.book)
        self.heard.append(now)
        if (met := self.state.lesson.met) < len(STEPS):
            self.taught |= {met} if STEPS[met].point(self.state, self.book) in now.text else set()
        assert len(now.text) <= FITS_THE_CARD, now.text
        assert_true(now.text, self.state)
        assert scenario.verdict(self.state) != scenario.Verdict("b", "points")
        return now.prompt.command

    def play(self, command):
        self.match.play(command)
        for _ in range(30):
            if (answer := MONKEYS.computer(self.state, "b", self.book)) is None:
                return
            self.match.play(answer.command)
        raise AssertionError("The tutor never stops.")

    def follow(self, most):
        for _ in range(most):
            if self.state.status == "playing":
                self.play(self.listen())


def assert_true(text, state):
    squads = {squad.name: squad for squad in state.squads}
    for count, name, what in re.findall(r"(No|\d+) (\w+?)s? (?:is|are) (left|stunned)", text):
        primates = squads[f"{name}s"].primates
        really = sum(p.stunned if what == "stunned" else p.status == "ok" for p in primates)
        assert count == str(really or "No"), text
    gunners = squads["Gunners"].standing
    facts = {
        "The Gunners are in the jungle": all(state.map.at(p.at) == "c" for p in gunners),
        "is pinned": any(p.pinned and f"{p.name} is pinned" in text for p in gunners),
        "Tracers now give": any(state.marked_by(p) for p in gunners),
        "The smoke lasts": bool(state.smoke),
        "The flag is yours.": state.points[0].holder == "a",
        "back to standard": state.pieces["a1s2p1w1"].ammo == "frag-grenade"
        or state.pieces["a1s3p1w1"].ammo == "frag-grenade",
    }
    assert [claim for claim, holds in facts.items() if claim in text and not holds] == []


def seeded(seed):
    pick = random.Random(seed)
    return lambda: pick.randint(1, 6)


@pytest.mark.parametrize("die", [lambda: 1, lambda: 6, *map(seeded, range(6))])
def test_following_the_coach_wins_in_the_same_few_commands_whatever_the_dice(die):
    learner = Learner(die)
    learner.follow(15)
    state, heard = learner.state, learner.heard
    assert (state.winner, state.reason, len(heard)) == ("a", "points", 15)
    assert list(dict.fromkeys(now.topic.title for now in heard)) == TITLES
    assert sum(len(now.text.split()) for now in heard) <= 450
    assert all(unit.is_standing for unit in state.platoons[0].units)
    events = [event for record in learner.match.log for event in record.events]
    attacks = [event for event in events if isinstance(event, Attacked)]
    assert (attacks[2].shots[0].cover, attacks[2].shots[0].result) == (True, "pinned")
    assert all(weapon.tracer_bonus for weapon in attacks[3].weapons)


def whim(learner, pick):
    """Anything that the learner's screen offers, short of ending the battle."""
    state = learner.state
    squad = pick.choice(state.platoons[0].squads)
    unit = pick.choice(squad.primates)
    weapon, square = unit.weapons[0].id, (pick.randrange(20), pick.randrange(24))
    volley = [p.weapons[0].id for p in squad.primates if p.can_act and p.id != "a1s2p1"]
    by_the_rules = [
        firing.Attack(weapons=volley, target=pick.choice(["b1s1", "b1s2"])),
        reloading.Reload(weapon="a1s3p1w1", spare="incendiary-grenade"),
        MoveSquad(squad=squad.id, toward=square, double=pick.random() < 0.3),
        firing.Attack(weapons=[weapon], target=pick.choice(["b1s1", "b1s2"]), confirm=True),
        firing.Smoke(weapon="a1s2p1w1", at=square),
        reloading.Reload(weapon=weapon),
        EndTurn(start_next=pick.random() < 0.5),
    ]
    corrections = [
        by_hand.SetCondition(unit=unit.id, condition=pick.choice(["kia", "stunned"]), until=99),
        by_hand.SetLoad(weapon=weapon, ammo=pick.choice(["fmj", "hi-ex"]), spares=[]),
        by_hand.SetActions(squad=squad.id, left=pick.randrange(5)),
        by_hand.SetTracer(unit=unit.id),
        smoke.AddCloud(platoon="a1", at=square),
        scenario.PlacePoint(point="v1", at=square),
        terrain.Paint(terrain="blocking", squares=[(x, square[1]) for x in range(20)]),
    ]
    return pick.choice(by_the_rules if pick.random() < 0.8 else corrections)


@given(st.integers(0, 2**32), st.sampled_from([0.2, 0.5, 0.9]))
def test_a_wayward_learner_is_told_the_truth_and_led_to_the_win(seed, waywardness):
    learner, pick = Learner(seeded(seed)), random.Random(seed)
    for _ in range(25):
        if learner.state.status == "playing":
            asked = learner.listen()
            if pick.random() > waywardness:
                learner.play(asked)
            else:
                with suppress(Problem):
                    learner.play(whim(learner, pick))
    learner.follow(40)
    assert (learner.state.winner, learner.state.lesson.met) == ("a", len(STEPS))
    assert learner.taught == set(range(len(STEPS)))


def test_a_grenade_that_is_thrown_too_early_is_handed_out_again():
    learner = Learner(seeded(1))
    learner.play(firing.Smoke(weapon="a1s2p1w1", at=(10, 12)))
    assert advice(learner.state, learner.book).news == "That's allowed too."
    learner.follow(6)
    assert learner.listen() == EndTurn(start_next=True)
    learner.follow(1)
    assert isinstance(learner.listen(), firing.Smoke)


def test_each_topic_links_to_a_rule_that_has_the_standings_it_shows():
    articles = {article.id: article for article in search(latest())}
    for topic in TOPICS:
        assert set(topic.standings) <= {p.standing for p in articles[topic.rule].passages}


def test_only_the_learner_is_coached():
    learner = Learner(seeded(1))
    viewers = [Viewer(("a",)), Viewer(), Viewer(is_display=True)]
    assert [bool(coach(learner.state, learner.book, v)) for v in viewers] == [True, False, False]


def test_a_double_tap_starts_one_lesson(db):
    browser = Client()
    assert "Start the lesson" in browser.get("/learn/").text
    browser.post("/learn/", {"key": "first"})
    again = [browser.post("/learn/", {"key": "second"})["Location"] for _ in range(2)]
    assert (again[0], Battle.objects.count()) == (again[1], 2)
    assert "Cadets" in browser.get(again[0]).text


def hint(person, battle):
    return person.get(f"battles/{battle['id']}/hint/").json()


def test_the_api_plays_it_by_its_hints_and_undo_and_a_file_keep_the_step(owner):
    battle, heard = owner.battle(troops=[], lesson=True), []
    for _ in range(15):
        heard.append(now := hint(owner, battle))
        owner.play(battle, **now["command"])
        run_tasks()
        if len(heard) in (3, 5):
            after = hint(owner, battle)
            owner.play(battle, "undo")
            assert hint(owner, battle) == now
            owner.play(battle, "redo")
            file = owner.get(f"battles/{battle['id']}/export/json").content
            copy = upload(owner, file, "battles/import/").json()
            assert hint(owner, battle) == hint(owner, copy) == after != now
    assert owner.get(f"battles/{battle['id']}/").json()["state"]["winner"] == "a"


def test_a_lesson_takes_no_other_set_up(owner):
    asked = {"game": "monkeys", "lesson": True, "troops": ["red-fangs"]}
    assert refusal(owner.post("battles/", asked)) == (400, "malformed")


def test_a_lesson_with_other_steps_plays_on_as_an_ordinary_battle():
    learner = Learner(seeded(1))
    learner.state.lesson.goals = learner.state.lesson.goals[:2]
    assert coach(learner.state, learner.book, Viewer(("a",))) is None
    learner.play(EndTurn())
    assert learner.state.round == 2
