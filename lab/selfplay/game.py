"""One game of self-play, and what came of it."""

import random
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec import Struct

from battles.match import Match
from battles.monkeys.computer import LAST_ROUND, LEVELS
from battles.monkeys.computer.player import Player
from battles.monkeys.game import MONKEYS
from battles.monkeys.report import AmmoTally, report
from battles.monkeys.rules.events.fighting import Reloaded
from battles.monkeys.rules.events.flow import TurnEnded
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.state import SIDES, Battlefield, MonkeysState, Reason, Scenario
from core.errors import Problem
from lab.selfplay.opponents import OPPONENTS
from roster.rules.file import TroopFile
from rulebooks.catalogue import Rulebook, version_id

MAX_COMMANDS = 4000
"""A game that lasts longer than this, or than the computer's last round, is undecided."""

PLAYERS: dict[str, type[Player]] = dict([*LEVELS.items(), *OPPONENTS.items()])


class Entrant(Struct):
    troop: TroopFile
    player: str = "veteran"


class Pairing(Struct):
    """With `swapped`, the first entrant takes the second side."""

    entrants: tuple[Entrant, Entrant]
    seed: str
    swapped: bool = False
    scenario: Scenario = "battle"
    battlefield: Battlefield | Literal["any"] = "any"


class Showing(Struct):
    """How one entrant did. `first_turn` is the share of the enemy that its first turn put out."""

    first_turn: float
    spares_loaded: int
    ammo: list[AmmoTally]


class Result(Struct):
    """`winner` and `went_first` are 0 or 1, for the pairing's entrants. A draw has no winner, and
    a game that was undecided has no `reason` either."""

    winner: int | None
    reason: Reason | None
    went_first: int
    rounds: int
    showings: list[Showing]


def play(pairing: Pairing, book: Rulebook) -> tuple[Result, Match[MonkeysState]]:
    sides = list(SIDES)[:: -1 if pairing.swapped else 1]
    entrants = dict(zip(sides, pairing.entrants, strict=True))
    version = version_id(book)
    setup = NewMonkeysBattle(
        list(SIDES), version, pairing.scenario, strict=True, battlefield=pairing.battlefield
    )
    die = partial(random.Random(pairing.seed).randint, 1, 6)
    match = Match(MONKEYS, setup, die, {s: e.troop for s, e in entrants.items()}, [book])
    players = [PLAYERS[entrants[side].player](side, book) for side in SIDES]
    state, first_turns = match.state, dict[str, float]()
    while state.round <= LAST_ROUND and len(match.log) <= MAX_COMMANDS and _step(match, players):
        for event in match.log[-1].events:
            if isinstance(event, TurnEnded):
                side = state.pieces[event.platoon].side
                first_turns.setdefault(side, _share_out(state, state.other_side(side)))
    summed = report(state, match.log, book, 0)
    spares = [
        state.side_of(state.pieces[event.weapon])
        for record in match.log
        for event in record.events
        if isinstance(event, Reloaded) and event.from_spare
    ]
    ammo = {side.id: side.ammo for side in summed.sides}
    showings = [Showing(first_turns.get(side, 0), spares.count(side), ammo[side]) for side in sides]
    winner = sides.index(state.winner) if state.winner else None
    return Result(winner, state.reason, sides.index(state.first), summed.rounds, showings), match


def result_of(pairing: Pairing, book: Rulebook) -> Result:
    return play(pairing, book)[0]


def _step(match: Match[MonkeysState], players: list[Player]) -> bool:
    """The side that is waiting goes first, to take any morale test before play goes on."""
    state = match.state
    up = state.pieces[state.active].side if state.active else None
    has_tests = any(squad.morale_due for squad in state.squads)
    for player in sorted(players, key=lambda player: (player.side == up) == has_tests):
        for idea in player.ideas(state):
            # A strict battle refuses whatever the player's own check would.
            with suppress(Problem):
                match.play(idea.command)
                return True
    return False


def _share_out(state: MonkeysState, side: str) -> float:
    units = [unit for platoon in state.platoons if platoon.side == side for unit in platoon.units]
    return sum(unit.status not in ("ok", "escaped") for unit in units) / len(units)
