"""Random play through the real writer, with undo and redo anywhere in the log."""

import random
from contextlib import suppress
from functools import partial
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles import log, starting, writer
from battles.access import battle_to_watch
from battles.elite.game import ELITE
from battles.elite.rules.setting_up import NewEliteGame
from battles.engine import Redo, Undo, replay
from battles.match import Match
from battles.monkeys.rules.integrity import check
from battles.monkeys.rules.opening import NewMonkeysBattle
from core.errors import Problem
from core.shapes import parse
from tests.battles.moves import elite_move, monkeys_move


def spares_are_accounted_for(sitting, opening, records):
    loaded = [e for r in records if not r.undone for e in r.events if getattr(e, "from_spare", 0)]
    for unit in opening.units:
        for weapon in unit.weapons:
            used = [event.ammo for event in loaded if event.weapon == weapon.id]
            assert sorted(sitting.state.pieces[weapon.id].spares + used) == sorted(weapon.spares)
    check(sitting.state, sitting.battle.book)


def tokens_are_in_range(sitting, opening, records):
    assert all(0 <= w.tokens <= 3 for hero in sitting.state.heroes for w in hero.weapons)


@pytest.mark.parametrize("board", [None, (5, 5)])
def test_nearly_every_random_mission_spends_tokens_and_most_reload(board):
    """Or `tokens_are_in_range` would hold for want of trying."""
    spending = reloading = 0
    for seed in range(100):
        pick = random.Random(seed)
        die = partial(pick.randint, 1, 6)
        match = Match(ELITE, NewEliteGame(["Ana", "Bo"], "Pistol", board), die)
        for _ in range(45):
            with suppress(Problem):
                match.play(parse(elite_move(match.state, pick), ELITE.commands))
        events = [event for record in match.log for event in record.events]
        spending += any(getattr(event, "spent", 0) for event in events)
        reloading += any(getattr(event, "refilled_to", 0) for event in events)
    assert (spending >= 95, reloading > 50) == (True, True), (spending, reloading)


@pytest.mark.parametrize(
    ("setup", "move", "invariant"),
    [
        (
            NewMonkeysBattle(["red-fangs", "canopy-guard"]),
            monkeys_move,
            spares_are_accounted_for,
        ),
        (
            NewMonkeysBattle(["red-fangs", "canopy-guard"], map=True),
            monkeys_move,
            spares_are_accounted_for,
        ),
        (NewEliteGame(["Ana", "Bo"]), elite_move, tokens_are_in_range),
        (NewEliteGame(["Ana", "Bo"], "Pistol", (5, 5)), elite_move, tokens_are_in_range),
    ],
    ids=["monkeys", "map", "elite", "board"],
)
@settings(max_examples=ceil(settings().max_examples / 8))
@given(seed=st.integers())
def test_any_log_replays_to_the_stored_state_and_undo_restores_the_one_before(
    owner, monkeypatch, setup, move, invariant, seed
):
    pick = random.Random(seed)
    monkeypatch.setattr(writer, "roll_die", lambda: pick.randint(1, 6))
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 7)
    sitting = starting.start(owner.user, setup)
    id, game, opening = sitting.battle.pk, sitting.battle.game, sitting.state

    def play(order):
        return writer.play(owner.user, id, order).state

    for _ in range(60):
        before = sitting.state
        after = None
        with suppress(Problem):
            if pick.random() < 0.25:
                play(pick.choice([Undo, Redo])(seq=pick.randint(0, sitting.battle.seq)))
            else:
                after = play(parse(move(before, pick), game.commands))
        if after is not None and pick.random() < 0.3:
            assert play(Undo()) == before
            assert play(Redo()) == after
        sitting = battle_to_watch(owner.user, id)
        records = [entry.record(game) for entry in sitting.battle.entries.order_by("seq")]
        assert [record.seq for record in records] == list(range(sitting.battle.seq + 1))
        assert replay(game.state(), records) == sitting.state
        invariant(sitting, opening, records)
    assert sitting.battle.seq > 5
    assert all(entry.text for entry in log.narrated(sitting, sitting.entries))
