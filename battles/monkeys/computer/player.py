"""What any level does: it sees to what is due, gives each squad its turn, and ends its own."""

from collections.abc import Iterable, Iterator

from battles.engine import Command
from battles.monkeys.rules.aftermath import RollInjuries
from battles.monkeys.rules.maneuvers import is_free
from battles.monkeys.rules.morale import MoraleTest
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.scenario import EndBattle
from battles.monkeys.rules.setting_up import Ready
from battles.monkeys.rules.state import MonkeysState, PlatoonState, SquadState
from battles.monkeys.rules.turns import EndTurn, StartTurn
from battles.options import Decision, goes_through
from rulebooks.catalogue import Rulebook

_DUTIES: dict[type[Command], str] = {
    EndBattle: "The battle is decided.",
    MoraleTest: "The squad has lost its sergeant, and must test its morale.",
    RollInjuries: "The wounded have yet to roll for their injuries.",
    Ready: "The computer goes first, and waits until your troops are in place.",
    StartTurn: "The next turn is yours.",
}


class Player:
    """One side. It remembers only what saves it work, so a new one can take over at any time."""

    def __init__(self, side: str, book: Rulebook) -> None:
        self.side, self.book = side, book
        self._finished: set[tuple[str, str, int]] = set()

    def decide(self, state: MonkeysState) -> Decision | None:
        """None while there is nothing for its side to do."""
        ideas = self.ideas(state)
        return next((idea for idea in ideas if goes_through(idea.command, state, self.book)), None)

    def ideas(self, state: MonkeysState) -> Iterator[Decision]:
        """The best first. The rules may refuse one, but never the last, which ends the turn."""
        offered = Offered(state, [self.side], self.book)
        for kind, reason in _DUTIES.items():
            yield from (Decision(command, reason) for command in offered.anywhere(kind))
        if offered.to(None, EndTurn):
            squads = state.get(PlatoonState, state.active or "").squads
            waiting = [s for s in squads if _mark(state, s) not in self._finished]
            for squad in self.in_order(state, [s for s in waiting if offered.to(s, object)]):
                ideas = self.squad_ideas(state, squad, offered)
                yield from (idea for idea in ideas if not _is_free_move(state, squad, idea.command))
                self._finished.add(_mark(state, squad))
            yield Decision(EndTurn(), "No squad has anything useful left to do.")

    def in_order(self, state: MonkeysState, squads: list[SquadState]) -> Iterable[SquadState]:
        return squads

    def squad_ideas(
        self, state: MonkeysState, squad: SquadState, offered: Offered
    ) -> Iterable[Decision]:
        return ()


def _mark(state: MonkeysState, squad: SquadState) -> tuple[str, str, int]:
    """A squad that has finished is asked again in a new turn, or if it is given an action."""
    return state.turn, squad.id, squad.extra_actions


def _is_free_move(state: MonkeysState, squad: SquadState, command: Command) -> bool:
    """It would share the last action, and so could be followed by another without end."""
    return isinstance(command, MoveSquad) and is_free(state, squad, command.to)
