"""A battle as the API answers it. The schemas are of whichever games are registered."""

from collections.abc import Iterable
from datetime import datetime
from types import NoneType
from typing import Annotated, Any, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import asdict

from battles.access import Sitting
from battles.games import GAMES
from battles.listing import Card
from battles.models import Battle
from battles.options import Decision, LegalCommand
from core.openapi import any_of, strictest_first
from core.shapes import options


def _returned_by(functions: Iterable[object]) -> list[Any]:
    returned = (get_type_hints(function)["return"] for function in functions if function)
    return [kind for union in returned for kind in options(union)]


ANY_STATE = any_of(*(game.state for game in GAMES.values()))
ANY_COMMAND = any_of(*(game.commands for game in GAMES.values()))
OFFERED_COMMAND = strictest_first(*(game.commands for game in GAMES.values()))
ANY_REPORT = any_of(*_returned_by(game.report for game in GAMES.values()))
ANY_VERDICT = any_of(NoneType, *_returned_by(game.verdict for game in GAMES.values()))


class OptionAnswer(LegalCommand):
    __doc__ = LegalCommand.__doc__

    command: Annotated[Any, Meta(extra_json_schema=OFFERED_COMMAND)]


class HintAnswer(Decision):
    """`command` can be posted as it is. `title` says what it is, and `reason` why."""

    command: Annotated[Any, Meta(extra_json_schema=OFFERED_COMMAND)]


class BattleSummary(Struct):
    """`name` is the one that its maker gave it, if any. `archived` is for the caller alone."""

    id: str
    game: str
    status: str
    seq: int
    title: str
    page: str
    visibility: str
    updated: datetime
    name: str
    archived: bool


class ListedSeat(Struct):
    """As in the battle's own answer."""

    id: str
    name: str
    players: list[str]
    yours: bool
    computer: str | None


class ListedBattle(BattleSummary):
    """`up` is the seat whose turn it is, and `winner` the one that won. `stage` and `outcome` are
    words to show, such as "Round 2" and, where no one seat won, "A draw"."""

    seats: list[ListedSeat]
    stage: str
    up: str | None
    winner: str | None
    outcome: str


class SeatAnswer(Struct):
    """`players` are those who have taken it. `yours` says whether the caller may act for it.

    `code` is the caller's own for this seat: whoever joins with it shares the seat. `computer`
    is the computer's level, if it plays the seat.
    """

    id: str
    name: str
    players: list[str]
    yours: bool
    code: str | None
    computer: str | None


class BattleDetail(BattleSummary):
    """`code` lets others join, and is shown to players alone, and never to a read-only token.

    `turn` is for a command's `expected_turn`. `verdict` is what the scenario has decided.
    """

    rulebook: str
    code: str | None
    seats: list[SeatAnswer]
    warnings: list[str]
    turn: str
    verdict: Annotated[Any, Meta(extra_json_schema=ANY_VERDICT)]
    state: Annotated[Any, Meta(extra_json_schema=ANY_STATE)]


def summary(battle: Battle, archived: bool) -> BattleSummary:
    return BattleSummary(
        id=battle.pk,
        game=battle.game_key,
        status=battle.status,
        seq=battle.seq,
        title=battle.title,
        page=battle.get_absolute_url(),
        visibility=battle.visibility,
        updated=battle.updated,
        name=battle.name,
        archived=archived,
    )


def in_a_list(card: Card, archived: bool) -> ListedBattle:
    progress = card.progress
    return ListedBattle(
        **asdict(summary(card.battle, archived)),
        seats=[
            ListedSeat(
                id,
                name,
                [player.name for player in card.players if player.seat == id],
                id in card.own,
                progress.computers.get(id),
            )
            for id, name in progress.seats.items()
        ],
        stage=progress.stage,
        up=progress.up,
        winner=progress.winner,
        outcome=progress.outcome,
    )


def detail(sitting: Sitting, with_keys: bool = True) -> BattleDetail:
    battle, game, state = sitting.battle, sitting.battle.game, sitting.state
    return BattleDetail(
        **asdict(summary(battle, sitting.is_archived)),
        rulebook=battle.rulebook_id,
        code=battle.code if with_keys and sitting.is_player else None,
        seats=[
            SeatAnswer(
                id,
                name,
                [player.name for player in players],
                id in sitting.seats,
                next((p.code for p in players if with_keys and p.user_id == sitting.user_id), None),
                state.computer_seats.get(id),
            )
            for id, name, players in sitting.seating
        ],
        turn=state.turn,
        verdict=game.verdict(state) if game.verdict else None,
        warnings=game.warnings(state) if game.warnings else [],
        state=state,
    )
