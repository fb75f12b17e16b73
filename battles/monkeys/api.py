"""Questions about a Monkeys With Guns battle. None of them changes it."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.access import battle_to_watch
from battles.grid import Square
from battles.monkeys.game import MONKEYS
from battles.monkeys.preview import Preview, preview
from battles.monkeys.prospects import Outlook, outlooks_after
from battles.monkeys.rules.firing import Attack
from battles.monkeys.rules.movement import MoveSquad, measure
from battles.monkeys.rules.state import MonkeysState
from core import rest
from core.errors import Refusal
from core.openapi import operation
from rulebooks.catalogue import Rulebook


class Way(Struct):
    """`squares` is null where there is no way through."""

    unit: str
    squares: int | None
    speed: int


class Measurement(Struct):
    """With `shared`, the move is part of the squad's last one, and measured from its start.

    `to` has the squares that it ends on, and `attacks` what the squad could fire at from there.
    """

    shared: bool
    ways: list[Way]
    to: dict[str, Square]
    attacks: list[Outlook]


class PreviewView(APIView):
    @operation("preview_attack", takes=Attack, answers=Preview)
    def post(self, request: Request, id: str) -> Response:
        """Changes nothing, and works whoever's turn it is."""
        state, book = _battle(request, id)
        return Response(preview(state, rest.body(request, Attack), book))


class MeasureView(APIView):
    @operation("measure_move", takes=MoveSquad, answers=Measurement)
    def post(self, request: Request, id: str) -> Response:
        """Changes nothing, and works whoever's turn it is."""
        (state, book), move = _battle(request, id), rest.body(request, MoveSquad)
        to = move.destinations(state)
        shared, ways = measure(state, move.chosen(state), to, may_share=not move.double)
        measured = [Way(id, squares, state.pieces[id].speed) for id, squares in ways.items()]
        return Response(
            Measurement(shared, measured, to, outlooks_after(state, move.squad, to, book))
        )


def _battle(request: Request, id: str) -> tuple[MonkeysState, Rulebook]:
    sitting = battle_to_watch(request.user, id)
    if sitting.battle.game is not MONKEYS:
        raise Refusal("no-attacks", f"{sitting.battle.game.name} has no attacks or squads.")
    return MONKEYS.own(sitting.state), sitting.battle.book
