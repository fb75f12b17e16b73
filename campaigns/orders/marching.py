"""The hex map: painting it, and moving troops across it."""

from typing import Annotated, ClassVar

from django.db.models import Q
from msgspec import Meta

from battles.monkeys.rules.state import Scenario
from campaigns.access import unfinished
from campaigns.models import Enrollment, Fixture, Hex
from campaigns.orders.base import Desk, OrganizersOrder, TroopOrder
from campaigns.rules.hexes import MOST_A_SIDE, At, hex_name, steps
from campaigns.rules.house import IMPASSABLE, Sum, Terrain
from core.errors import Refusal
from core.words import listed

Extent = Annotated[int, Meta(ge=0, le=MOST_A_SIDE)]


class SetMap(OrganizersOrder, tag="set_map", kw_only=True):
    """The hexes that remain keep their paint. With a size of 0 the campaign is a plain league."""

    width: Extent
    height: Extent

    def perform(self, desk: Desk) -> str:
        campaign = desk.campaign
        beyond = campaign.hexes.filter(Q(x__gte=self.width) | Q(y__gte=self.height))
        if beyond.filter(Q(holder__isnull=False) | Q(troops__isnull=False)) and not self.confirm:
            raise Refusal(
                "confirm-needed", "That removes hexes that are held, or have troops on them."
            )
        beyond.delete()
        hexes = (
            Hex(campaign=campaign, x=x, y=y) for y in range(self.height) for x in range(self.width)
        )
        Hex.objects.bulk_create(hexes, ignore_conflicts=True)
        if not self.width * self.height:
            return "The campaign is a league, with no map."
        return f"The map is {self.width} by {self.height} hexes."


class PaintHexes(OrganizersOrder, tag="paint", kw_only=True):
    """What is left out stays as it is."""

    hexes: Annotated[list[At], Meta(min_length=1, max_length=MOST_A_SIDE**2)]
    terrain: Terrain | None = None
    scenario: Scenario | None = None
    income: Sum | None = None

    is_news: ClassVar[bool] = False

    def perform(self, desk: Desk) -> str:
        ids = [desk.find_hex(at, f"/hexes/{index}").pk for index, at in enumerate(self.hexes)]
        hexes, paint = Hex.objects.filter(pk__in=ids), dict[str, object]()
        if self.terrain == IMPASSABLE:
            if hexes.filter(troops__isnull=False).exists():
                raise Refusal("hex-occupied", "A troop stands there, so it can't be water.")
            paint["holder"] = None
        given = {"terrain": self.terrain, "scenario": self.scenario, "income": self.income}
        hexes.update(**paint, **{name: value for name, value in given.items() if value is not None})
        return f"Painted {listed(map(hex_name, self.hexes[:12]))}{' and more' * (len(ids) > 12)}."


class PlaceTroop(TroopOrder, tag="place_troop", kw_only=True):
    """A player sets down a troop that is not yet on the map, on a hex that no rival holds. An
    organizer can set any troop down anywhere."""

    at: At

    def perform(self, desk: Desk) -> str:
        troop, hex = desk.find_troop(self.troop), _passable(desk, self.at, "/at")
        desk.require_voice(troop.member)
        desk.require_fit(troop)
        is_rivals = hex.holder_id not in (None, troop.member_id)
        if _rivals_on(hex, troop) or (is_rivals and not desk.is_organizer):
            raise Refusal("hex-occupied", f"A rival holds {hex}.")
        if troop.hex_id and desk.campaign.turn and not desk.is_organizer:
            raise Refusal("already-placed", f"{troop} is on the map. Move it.")
        if not desk.campaign.turn and troop.hex and troop.hex.troops.count() == 1:
            Hex.objects.filter(pk=troop.hex.pk).update(holder=None)
        Enrollment.objects.filter(pk=troop.pk).update(hex=hex)
        Hex.objects.filter(pk=hex.pk).update(holder=troop.member)
        return f"{troop} of {troop.member} stands on {hex}."


class MoveTroop(TroopOrder, tag="move_troop", kw_only=True):
    """To a hex next to its own. Meeting a rival's troop there offers a battle."""

    to: At

    def perform(self, desk: Desk) -> str:
        troop, hex = desk.find_troop(self.troop), _passable(desk, self.to, "/to")
        desk.require_voice(troop.member)
        desk.require_running()
        desk.require_fit(troop)
        if troop.hex is None or steps(troop.hex.at, hex.at) != 1:
            raise Refusal("not-adjacent", f"{troop} is not next to {hex}.")
        if troop.moves_made >= desk.campaign.rules.moves:
            raise Refusal("no-moves", f"{troop} has no move left this turn.")
        rivals = _rivals_on(hex, troop)
        if any(map(unfinished, rivals)):
            raise Refusal(
                "hex-contested", f"There is a battle to finish before anyone enters {hex}."
            )
        Enrollment.objects.filter(pk=troop.pk).update(hex=hex, moves_made=troop.moves_made + 1)
        if rivals:
            desk.about = desk.campaign.fixtures.create(
                turn=desk.campaign.turn,
                first=troop,
                second=rivals[0],
                hex=hex,
                scenario=hex.scenario,
            )
            return f"{troop} of {troop.member} meets {rivals[0]} of {rivals[0].member} on {hex}."
        is_taken = desk.campaign.rules.claims and hex.holder_id != troop.member_id
        if is_taken:
            Hex.objects.filter(pk=hex.pk).update(holder=troop.member)
        return f"{troop} of {troop.member} {'takes' if is_taken else 'moves to'} {hex}."


def give_ground(fixture: Fixture, loser: Enrollment) -> dict[str, int | None]:
    """All of the loser's tribe on the hex fall back to the nearest that no rival stands on, their
    own land first. Returns where each troop went."""
    if (hex := fixture.hex) is None:
        return {}
    taken = Enrollment.objects.filter(hex__campaign=fixture.campaign_id).exclude(
        member=loser.member
    )
    free = fixture.campaign.hexes.exclude(pk__in=taken.values("hex")).exclude(pk=hex.pk)

    def remoteness(other: Hex) -> tuple[int, bool, bool]:
        return steps(hex.at, other.at), other.holder_id != loser.member_id, bool(other.holder_id)

    refuge = min(free.exclude(terrain=IMPASSABLE), key=remoteness, default=None)
    falling_back = hex.troops.filter(member=loser.member)
    went = list(falling_back.values_list("pk", flat=True))
    falling_back.update(hex=refuge)
    return dict.fromkeys(went, refuge.pk if refuge else None)


def _passable(desk: Desk, at: At, path: str) -> Hex:
    hex = desk.find_hex(at, path)
    if hex.terrain == IMPASSABLE:
        raise Refusal("impassable", f"{hex} is water.")
    return hex


def _rivals_on(hex: Hex, troop: Enrollment) -> list[Enrollment]:
    return list(hex.troops.exclude(member=troop.member_id).select_related("member"))
