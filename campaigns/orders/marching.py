"""The hex map: painting it, and moving troops across it."""

from typing import Annotated, ClassVar

from django.db.models import Q
from msgspec import Meta
from msgspec.structs import asdict

from battles.monkeys.rules.state import Scenario
from campaigns.access import unfinished
from campaigns.chance import chance
from campaigns.models import Campaign, Enrollment, Fixture, Hex, Layout
from campaigns.orders.base import (
    CAMPAIGN,
    OrderContext,
    OrganizersOrder,
    TroopOrder,
    require_approved,
    roster_of,
)
from campaigns.rules.hexes import MOST_A_SIDE, At, hex_name, steps
from campaigns.rules.house import IMPASSABLE, Sum, Terrain, may_arrive
from campaigns.rules.maps import new_map
from campaigns.territory import give_ground, hand_to, map_size, release
from core.errors import Refusal
from core.words import listed

Extent = Annotated[int, Meta(ge=0, le=MOST_A_SIDE)]


class SetMap(OrganizersOrder, tag="set_map", kw_only=True):
    """The hexes that remain keep their paint. With a size of 0 the campaign is a plain league."""

    width: Extent
    height: Extent

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        beyond = campaign.hexes.filter(Q(x__gte=self.width) | Q(y__gte=self.height))
        if beyond.filter(Q(holder__isnull=False) | Q(troops__isnull=False)):
            self.require_confirmation("That removes hexes that are held, or have troops on them.")
        beyond.delete()
        hexes = _new_hexes(campaign, self.width, self.height, features=False)
        Hex.objects.bulk_create(hexes, ignore_conflicts=True)
        if not self.width * self.height:
            return "The campaign is a league, with no map."
        return f"The map is {self.width} by {self.height} hexes."


class GenerateMap(OrganizersOrder, tag="generate_map"):
    """A new map of the same size, with lakes, ambushes and richer hexes. Troops leave the old."""

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN
    is_news: ClassVar[bool] = False

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        if campaign.turn:
            raise Refusal(
                "already-started", "Once the turns have begun, a map can only be painted."
            )
        if not all(size := map_size(campaign)):
            raise Refusal("no-map", "A league has no map. Give it a size in the settings first.")
        if campaign.hexes.filter(troops__isnull=False).exists():
            self.require_confirmation("Every troop would have to be set down again.")
        campaign.hexes.all().delete()
        Hex.objects.bulk_create(_new_hexes(campaign, *size, features=True))
        return "Here is a new map."


class PaintHexes(OrganizersOrder, tag="paint", kw_only=True):
    """What is left out stays as it is."""

    hexes: Annotated[list[At], Meta(min_length=1, max_length=MOST_A_SIDE**2)]
    terrain: Terrain | None = None
    scenario: Scenario | None = None
    income: Sum | None = None

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN
    is_news: ClassVar[bool] = False

    def perform(self, context: OrderContext) -> str:
        ids = [context.find_hex(at, f"/hexes/{index}").pk for index, at in enumerate(self.hexes)]
        hexes, paint = Hex.objects.filter(pk__in=ids), dict[str, object]()
        if self.terrain == IMPASSABLE:
            if hexes.filter(troops__isnull=False).exists():
                raise Refusal("hex-occupied", "A troop stands there, so it can't be water.")
            Fixture.objects.filter(hex__in=ids, status__in=Fixture.UNFINISHED).update(hex=None)
            paint["holder"] = None
        if self.terrain:
            Layout.objects.filter(hex__in=hexes.exclude(terrain=self.terrain)).delete()
        given = {"terrain": self.terrain, "scenario": self.scenario, "income": self.income}
        hexes.update(**paint, **{name: value for name, value in given.items() if value is not None})
        return f"Painted {listed(map(hex_name, self.hexes[:12]))}{' and more' * (len(ids) > 12)}."


class PlaceTroop(TroopOrder, tag="place_troop", kw_only=True):
    """A player sets down a troop that is not yet on the map, which spends its moves for the turn.
    An organizer can set any troop down anywhere."""

    at: At

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        troop, hex = context.find_troop(self.troop), _passable(context, self.at, "/at")
        context.require_voice(troop.member)
        context.require_fit(troop)
        turn, held = context.campaign.turn, troop.member.hexes.count()
        if _rivals_on(hex, troop):
            raise Refusal("hex-occupied", f"A rival stands on {hex}.")
        if not context.is_organizer:
            if troop.hex_id and turn:
                raise Refusal("already-placed", f"{troop} is on the map. Move it.")
            if not may_arrive(hex.holder_id, troop.member_id, turn, held):
                where = "a hex that its tribe holds" if turn and held else "a free hex"
                raise Refusal("hex-occupied", f"{troop} must be set down on {where}.")
        release(troop)
        moves = troop.moves_made if troop.hex_id else context.campaign.rules.moves
        Enrollment.objects.filter(pk=troop.pk).update(hex=hex, moves_made=moves)
        hand_to(hex, troop.member)
        context.facts.troops = [troop.pk]
        context.note_hex(hex)
        return f"{troop.full_name} stands on {hex}."


class MoveTroop(TroopOrder, tag="move_troop", kw_only=True):
    """To a hex next to its own. Meeting a rival's troop there offers a battle."""

    to: At

    kinds: ClassVar[tuple[str, ...]] = CAMPAIGN

    def perform(self, context: OrderContext) -> str:
        troop, hex = context.find_troop(self.troop), _passable(context, self.to, "/to")
        context.require_voice(troop.member)
        context.require_running()
        context.require_fit(troop)
        if troop.hex is None or steps(troop.hex.at, hex.at) != 1:
            raise Refusal("not-adjacent", f"{troop} is not next to {hex}.")
        if troop.moves_made >= context.campaign.rules.moves:
            raise Refusal("no-moves", f"{troop} has no move left this turn.")
        require_approved(context, troop)
        rivals = _rivals_on(hex, troop)
        if any(map(unfinished, rivals)):
            raise Refusal(
                "hex-contested", f"There is a battle to finish before anyone enters {hex}."
            )
        Enrollment.objects.filter(pk=troop.pk).update(hex=hex, moves_made=troop.moves_made + 1)
        if rival := next((rival for rival in rivals if roster_of(rival).troop.units), None):
            context.about = context.campaign.fixtures.create(
                turn=context.campaign.turn,
                first=troop,
                second=rival,
                hex=hex,
                scenario=hex.scenario,
            )
            context.note_hex(hex)
            return f"{troop.full_name} meets {rival.full_name} on {hex}."
        for undefended in rivals:
            give_ground(hex, undefended.member)
        is_taken = (rivals or context.campaign.rules.claims) and hex.holder_id != troop.member_id
        if is_taken:
            hand_to(hex, troop.member)
        context.facts.troops = [troop.pk]
        context.note_hex(hex)
        return f"{troop.full_name} {'takes' if is_taken else 'moves to'} {hex}."


def _new_hexes(campaign: Campaign, width: int, height: int, features: bool) -> list[Hex]:
    lands = new_map(width, height, chance().random, features)
    return [Hex(campaign=campaign, x=x, y=y, **asdict(land)) for (x, y), land in lands.items()]


def _passable(context: OrderContext, at: At, path: str) -> Hex:
    hex = context.find_hex(at, path)
    if hex.terrain == IMPASSABLE:
        raise Refusal("impassable", f"{hex} is water.")
    return hex


def _rivals_on(hex: Hex, troop: Enrollment) -> list[Enrollment]:
    return list(hex.troops.exclude(member=troop.member_id).select_related("member"))
