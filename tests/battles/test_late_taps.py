"""An ELITE command with `made_at` counts as if it had come on time."""

import json
import random

import pytest

from battles import backdating, files
from battles.access import battle_to_watch
from core import moments
from tests.cast import refusal

GUN = "anas-own-minigun"


class Clock:
    now = 1_900_000_000_000

    def wait(self, seconds):
        """Returns the moment that it then is."""
        self.now += round(1000 * seconds)
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(moments, "now", lambda: clock.now)
    return (clock := Clock())


class Team:
    def __init__(self, person, clock):
        self.person, self.mission = person, person.mission()
        clock.wait(1)
        self.play("set_options", refill_teammate=True)
        self.play("equip", hero="h1", name="Minigun", weapon=GUN)
        self.play("start_clock")

    def play(self, type, **fields):
        return self.person.play(self.mission, type, **fields)

    def tries(self, type, **fields):
        return self.person.command(self.mission, type, **fields)

    def read(self, part=""):
        return self.person.get(f"battles/{self.mission['id']}/{part}").json()

    @property
    def tokens(self):
        return self.read()["state"]["heroes"][0]["weapons"][0]["tokens"]


@pytest.fixture
def team(owner, clock):
    return Team(owner, clock)


def test_shots_made_before_a_refill_stay_before_it(team, clock):
    shots = [clock.wait(1) for _ in range(3)]
    clock.wait(33)
    team.play("search", hero="h2", teammate="h1", at_crate=True)
    clock.wait(5)
    for moment in shots:
        team.play("activate", weapon=GUN, made_at=moment)
    assert team.tokens == 3
    ana = team.read("report/")["heroes"][0]
    assert (ana["activations"], ana["seconds_dry"]) == (3, 33)


@pytest.mark.parametrize("since", [("forbid_search", {}), ("finish", {"won": True}), None])
def test_what_happened_afterwards_throws_no_tap_away(team, clock, since):
    moments_made = [clock.wait(1) for _ in range(3)]
    clock.wait(200)
    if since:
        team.play(since[0], **since[1])
    team.play("activate", weapon=GUN, made_at=moments_made[0])
    team.play("search", hero="h1", at_crate=True, made_at=moments_made[1])
    team.play("activate", weapon=GUN, made_at=moments_made[2])
    assert team.tokens == 2


def test_one_that_cannot_fit_says_why_and_can_be_overruled(team, clock):
    made = clock.wait(1)
    clock.wait(1)
    team.play("activate", weapon=GUN)
    late = {"weapon": GUN, "made_at": made}
    answer = team.tries("discard", **late)
    assert refusal(answer) == (409, "log-conflict")
    assert answer.json()["may_overrule"]
    assert "would have gone differently: Ana" in answer.json()["detail"]
    assert team.play("discard", **late, overrule=True)["state"]["heroes"][0]["weapons"] == []
    assert "It counts from now." in team.read("log/")["results"][-1]["text"][-1]


def test_a_backdated_entry_is_undone_redone_and_exported_in_its_place(team, clock, owner):
    made = clock.wait(1)
    clock.wait(1)
    team.play("search", hero="h1", at_crate=True)
    seq = team.play("activate", weapon=GUN, made_at=made)["seq"]
    for type in ("undo", "redo"):
        team.play(type, seq=seq)
        assert team.tokens == 3
    copy = files.restore(owner.user, files.read(json.dumps(team.read("export/json")).encode()))
    assert copy.state == battle_to_watch(owner.user, team.mission["id"]).state


def test_a_moment_to_come_is_now_and_one_too_far_back_is_refused(team, clock, monkeypatch):
    assert refusal(team.tries("activate", weapon=GUN, made_at=5)) == (409, "too-late")
    made = clock.wait(1)
    clock.wait(1)
    for _ in range(3):
        team.play("wound", hero="h2", made_at=2**52)
    monkeypatch.setattr(backdating, "MAX_OVERTAKEN", 2)
    assert refusal(team.tries("activate", weapon=GUN, made_at=made)) == (409, "too-late")


ANAS = [
    *[("activate", {"weapon": GUN})] * 4,
    ("search", {"hero": "h1", "at_crate": True}),
    ("wound", {"hero": "h1"}),
    ("undo", {"seat": "h1"}),
]
OTHERS = [
    ("search", {"hero": "h2", "teammate": "h1", "at_crate": True}),
    ("wound", {"hero": "h2"}),
    ("forbid_search", {}),
    ("forbid_search", {"forbidden": False}),
    ("pause_clock", {}),
    ("start_clock", {}),
]


def played(person, clock, seed, is_offline):
    pick, team, outbox, refused = random.Random(seed), Team(person, clock), [], 0
    for _ in range(30):
        made = clock.wait(pick.uniform(0.1, 9))
        type, fields = command = pick.choice(pick.choice([ANAS, OTHERS]))
        if is_offline and command in ANAS:
            outbox.append((type, fields | {"made_at": made}))
        else:
            refused += team.tries(type, **fields).status_code == 409
    clock.wait(1)
    team.play("finish", won=True)
    clock.wait(60)
    refused += sum(team.tries(type, **fields).status_code == 409 for type, fields in outbox)
    return team.read()["state"]["heroes"], team.read("report/")["heroes"], refused


@pytest.mark.parametrize("seed", range(6))
def test_a_mission_ends_the_same_with_a_phone_offline_as_online(owner, clock, seed):
    assert played(owner, clock, seed, True) == played(owner, clock, seed, False)
