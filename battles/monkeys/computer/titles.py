"""A command that has yet to be given, in a player's words."""

from battles.engine import Command
from battles.grid import Square, distance
from battles.monkeys.rules.aftermath import RollInjuries
from battles.monkeys.rules.aim import is_special
from battles.monkeys.rules.escape import Escape
from battles.monkeys.rules.firing import Attack, Smoke
from battles.monkeys.rules.morale import MoraleTest
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.reloading import Reload, ReloadSquad
from battles.monkeys.rules.scenario import EndBattle
from battles.monkeys.rules.setting_up import Ready
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.talents import SpecialOrder
from battles.monkeys.rules.transport import Disembark, Embark
from battles.monkeys.rules.turns import EndTurn, StartTurn
from core.words import counted
from rulebooks.catalogue import Rulebook

_PLAIN: dict[type[Command], str] = {
    Ready: "Tell the computer that you are ready",
    StartTurn: "Start your turn",
    EndTurn: "End your turn",
    EndBattle: "End the battle",
    RollInjuries: "Roll for injuries",
}
_OF_A_SQUAD: dict[type[Command], str] = {
    MoraleTest: "Test the morale of {}",
    ReloadSquad: "Reload {}",
    Escape: "Take {} off the board",
    SpecialOrder: "Give {} a Special Order",
}


def title_of(command: Command, state: MonkeysState, book: Rulebook) -> str:
    pieces = state.pieces
    match command:
        case Attack(weapons=[first, *_]):
            who = state.squad_of(weapon := pieces[first]).name
            if is_special(weapon, book):
                who = f"the {book.weapons[weapon.weapon].name} of {who}"
            return f"Fire {who} at {pieces[command.target].name}"
        case Smoke():
            return f"Lay smoke with {state.holder(pieces[command.weapon]).name}"
        case Reload():
            weapon = pieces[command.weapon]
            return f"Reload the {book.weapons[weapon.weapon].name} of {state.holder(weapon).name}"
        case MoveSquad() if to := command.destinations(state):
            unit, end = next(iter(to.items()))
            squad = pieces[command.squad]
            return f"Move {squad.name} {_way(pieces[unit].at, end, state.side_of(squad))}"
        case Embark(primates=[first, *_]):
            return f"Put {state.squad_of(pieces[first]).name} in {pieces[command.vehicle].name}"
        case Disembark(primates=[first, *_]):
            return f"Get {state.squad_of(pieces[first]).name} out"
        case MoraleTest() | ReloadSquad() | Escape() | SpecialOrder():
            return _OF_A_SQUAD[type(command)].format(pieces[command.squad].name)
        case _:
            return _PLAIN[type(command)]


def _way(start: Square, end: Square, side: str) -> str:
    """As the squad sees it, since a screen may turn the board."""
    facing = 1 if side == "a" else -1
    right, back = facing * (end[0] - start[0]), facing * (end[1] - start[1])
    ways = [("forward", "back")[back > 0]] * (2 * abs(back) >= abs(right))
    ways += [("to its left", "to its right")[right > 0]] * (2 * abs(right) > abs(back))
    return f"{counted(distance(start, end), 'square')} {' and '.join(ways)}"
