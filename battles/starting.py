"""How a battle is asked for and joined, from a page or the API alike."""

from typing import Annotated

from django.db import transaction
from django.http import HttpRequest
from msgspec import Meta

from accounts.models import User
from battles import seats, writer
from battles.access import Invitation, Sitting, invitation_with
from battles.elite.rules.board import BoardSide
from battles.elite.rules.state import MOST_HEROES
from battles.monkeys.rules.setting_up import USUAL_POINTS, PointCount, SetTable
from battles.monkeys.rules.state import Scenario
from core.errors import Malformed
from core.models import VisibilityName
from core.rates import Rate, guess, network
from core.shapes import Name, OptionalName, Reference, Shape
from roster import sources

WRONG_CODES = Rate("wrong codes", most=20, minutes=15)
NETWORKS_WRONG_CODES = Rate("wrong codes from your network", most=300, minutes=15)


class NewMonkeysBattle(Shape, tag_field="game", tag="monkeys"):
    """`troops` are ids, or `red-fangs` or `canopy-guard`. With fewer than two it waits.

    With `rulebook`, the battle's copies of the troops are moved to that version. With `keep`, the
    maker takes the first side, so that the battle's code can't give it away.
    """

    troops: Annotated[list[Reference], Meta(max_length=2)] = []
    rulebook: Reference | None = None
    scenario: Scenario = "battle"
    points: PointCount = USUAL_POINTS
    map: bool = False
    keep: bool = False
    visibility: VisibilityName = "private"


class NewEliteGame(Shape, tag_field="game", tag="elite"):
    """With `basic_weapon`, every hero starts with a basic weapon of that name.

    With `board`, its width and height, it is played on Bandolier's own board and with its dice.
    """

    heroes: Annotated[list[Name], Meta(min_length=1, max_length=MOST_HEROES)]
    basic_weapon: Name | None = None
    board: tuple[BoardSide, BoardSide] | None = None
    visibility: VisibilityName = "private"


NewBattle = NewMonkeysBattle | NewEliteGame


class Joining(Shape):
    """`code` is the battle's own, for a free `seat`, or else a player's, to share their seat."""

    code: Reference
    seat: Reference | None = None
    name: OptionalName = ""
    troop: Reference | None = None
    rulebook: Reference | None = None


class Leaving(Shape):
    seat: Reference


class BattlePatch(Shape):
    visibility: VisibilityName


@transaction.atomic
def start(maker: User, wish: NewBattle) -> Sitting:
    if isinstance(wish, NewEliteGame):
        return writer.start_elite(
            maker, wish.heroes, wish.basic_weapon, wish.board, wish.visibility
        )
    troops = [sources.named(maker, id, wish.rulebook) for id in wish.troops]
    setting = SetTable(scenario=wish.scenario, points=wish.points, map=wish.map)
    sitting = writer.start_monkeys(maker, troops, setting, wish.visibility)
    return seats.join(maker, Invitation(sitting.battle), "a", "", None) if wish.keep else sitting


def look_up(request: HttpRequest, code: str) -> Invitation:
    """A code is short enough to type, and so to guess."""
    with guess(request, WRONG_CODES.of(request.user.pk), NETWORKS_WRONG_CODES.of(network(request))):
        return invitation_with(code)


def join(user: User, invitation: Invitation, joining: Joining) -> Sitting:
    if (seat := joining.seat or invitation.seat) is None:
        raise Malformed("/seat is missing.", path="/seat")
    troop = sources.named(user, joining.troop, joining.rulebook) if joining.troop else None
    return seats.join(user, invitation, seat, joining.name, troop)
