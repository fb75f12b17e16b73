from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from battles.elite.rules.actions import TeamCommand
from battles.elite.rules.board import BoardSide, laid_out
from battles.elite.rules.events import Equipped, HeroJoined, OptionsSet
from battles.elite.rules.state import MOST_HEROES, Card, EliteState, TableOptions
from battles.engine import Event, Table
from battles.grid import Grid
from battles.setup import Library, Opening, Setup
from core.shapes import Name


class SetOptions(TeamCommand, tag="set_options"):
    """What is left out stays as it is."""

    four_way: bool | None = None
    refill_teammate: bool | None = None
    app_dice: bool | None = None

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        if self.app_dice:
            state.require_board()
        given = {name: getattr(self, name) for name in asdict(state.options)}
        changes = {name: value for name, value in given.items() if value is not None}
        return [OptionsSet(replace(state.options, **changes))]


class NewEliteGame(Setup, tag="elite"):
    """With `basic_weapon`, every hero starts with a basic weapon of that name.

    With `board`, its width and height, it is played on Bandolier's own board and with its dice.
    """

    heroes: Annotated[list[Name], Meta(min_length=1, max_length=MOST_HEROES)]
    basic_weapon: Name | None = None
    board: tuple[BoardSide, BoardSide] | None = None


def opening(setup: NewEliteGame, library: Library) -> Opening:
    return Opening(set_up(setup.heroes, setup.basic_weapon, setup.board))


def set_up(
    names: list[str], basic_weapon: str | None = None, board: tuple[int, int] | None = None
) -> list[Event]:
    events: list[Event] = []
    taken: set[str] = set()
    for number, name in enumerate(names, 1):
        hero, name = f"h{number}", name.strip()
        numbered = (f"{name} {count}" for count in range(2, len(names) + 1))
        taken.add(name := next(free for free in (name, *numbered) if free not in taken))
        events.append(HeroJoined(hero, name))
        if basic_weapon:
            events.append(Equipped(hero, f"{hero}w", basic_weapon.strip(), True, 0, Card()))
    if board:
        start = board[0] // 2, board[1] // 2
        events += laid_out(Grid.blank(*board), start), OptionsSet(TableOptions(app_dice=True))
    return events
