"""How a battle is asked for and joined, from a page or the API alike."""

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from battles import seats, writer
from battles.access import Invitation, Sitting, battle_to_watch, invitation_with
from battles.games import GAMES
from battles.setup import Setup
from core.errors import Malformed
from core.locks import Write, then
from core.models import VisibilityName
from core.rates import Rate, guess, network
from core.shapes import OptionalName, Reference, Shape
from roster import sources
from roster.examples import ALL_EXAMPLES

WRONG_CODES = Rate("wrong codes", most=20, minutes=15)
NETWORKS_WRONG_CODES = Rate("wrong codes from your network", most=300, minutes=15)


class Joining(Shape):
    """`code` is the battle's own, for a free `seat`, or else a player's, to share their seat."""

    code: Reference
    seat: Reference | None = None
    name: OptionalName = ""
    troop: Reference | None = None
    rulebook: Reference | None = None


class Leaving(Shape):
    seat: Reference


class Sharing(Shape):
    visibility: VisibilityName


@transaction.atomic
def start(maker: User, setup: Setup) -> Sitting:
    return battle_to_watch(maker, plan_start(maker, setup)())


def plan_start(maker: User, setup: Setup) -> Write[str]:
    """The write gives the battle's id."""
    game = GAMES[str(setup.__struct_config__.tag)]
    opening = game.set_up(setup, writer.library_of(maker))
    sitting, write = writer.plan_start(maker, game, opening, setup.visibility)
    seat, name = opening.makers_seat, setup.player
    if name is not None:
        seat = seat or next(iter(sitting.free_seats), None)
    if seat:
        sit_down = seats.plan_join(
            sitting, maker, Invitation(sitting.battle), seat, name or "", None
        )
        write = then(write, lambda _: sit_down())
    return then(write, lambda started: started.battle.pk)


def look_up(request: HttpRequest, code: str) -> Invitation:
    """A code is short enough to type, and so to guess."""
    with guess(request, WRONG_CODES.of(request.user.pk), NETWORKS_WRONG_CODES.of(network(request))):
        return invitation_with(code)


def plan_join(user: User, invitation: Invitation, joining: Joining) -> Write[str]:
    """The write gives the battle's id."""
    if (seat := joining.seat or invitation.seat) is None:
        raise Malformed("/seat is missing.", path="/seat")
    version, battle = joining.rulebook, invitation.battle
    if joining.troop in ALL_EXAMPLES and battle.read_state().has_a_troop:
        version = version or battle.rulebook_id
    troop = sources.named(user, joining.troop, version) if joining.troop else None
    sitting = writer.read(user, battle.pk)
    write = seats.plan_join(sitting, user, invitation, seat, joining.name, troop)
    return then(write, lambda joined: joined.battle.pk)
