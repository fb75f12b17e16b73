"""Functions that scripts import from `battles.writer`, which may no longer name a game itself.

Bandolier doesn't use them. New code calls `battles.starting.start`.
"""

from collections.abc import Sequence

from accounts.models import User
from battles import writer
from battles.access import Sitting
from battles.elite.game import ELITE
from battles.elite.rules.setting_up import set_up
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.muster import Injuries
from battles.monkeys.rules.opening import opening, require_one_rulebook
from battles.monkeys.rules.setting_up import SetTable
from battles.setup import Opening
from core.shapes import VisibilityName
from roster.rules.troop import Troop
from rulebooks.models import rulebook


def start_monkeys(
    maker: User,
    troops: Sequence[Troop],
    setting: SetTable,
    visibility: VisibilityName = "private",
    injuries: Injuries | None = None,
) -> Sitting:
    opened = opening(troops, setting, writer.library_of(maker), injuries)
    return writer.start(maker, MONKEYS, opened, visibility)


def start_elite(
    maker: User,
    heroes: list[str],
    basic_weapon: str | None = None,
    board: tuple[int, int] | None = None,
    visibility: VisibilityName = "private",
) -> Sitting:
    return writer.start(maker, ELITE, Opening(set_up(heroes, basic_weapon, board)), visibility)


def require_one_version(troops: Sequence[Troop], versions: Sequence[str]) -> None:
    require_one_rulebook(troops, versions, rulebook)
