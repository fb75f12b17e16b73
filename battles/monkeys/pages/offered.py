"""A viewer's options, looked up as the pages need them."""

from collections.abc import Sequence
from typing import TypeVar

from battles.monkeys.rules.options import options
from battles.monkeys.rules.state import MonkeysState, SquadState
from rulebooks.catalogue import Rulebook

T = TypeVar("T")


class Offered:
    def __init__(self, state: MonkeysState, seats: Sequence[str], book: Rulebook) -> None:
        self._by_squad: dict[str | None, list[object]] = {}
        for option in options(state, seats, book):
            self._by_squad.setdefault(option.piece, []).append(option.what)

    def to(self, squad: SquadState | None, kind: type[T]) -> list[T]:
        """With no squad, those of the whole side."""
        found = self._by_squad.get(squad.id if squad else None, [])
        return [what for what in found if isinstance(what, kind)]
