"""A campaign laid out for its pages."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Prefetch

from campaigns.access import CampaignAccess, for_listing
from campaigns.answers import (
    CampaignDetail,
    HexAnswer,
    MemberAnswer,
    ServiceAnswer,
    TroopAnswer,
    service,
)
from campaigns.models import Enrollment, Fixture
from campaigns.rules.hexes import steps
from campaigns.rules.house import FEWEST_TROOPS, IMPASSABLE, may_arrive
from campaigns.rules.names import names_in
from roster.rules.troop import Primate, Troop, Unit, carried
from roster.wording import caption, kit, weapon_summary
from rulebooks.catalogue import Injury
from rulebooks.models import rulebook
from rulebooks.wording import line


@dataclass
class Tile:
    hex: HexAnswer
    holder: MemberAnswer | None
    troops: list[tuple[TroopAnswer, MemberAnswer]]
    arrivals: list[tuple[TroopAnswer, str]]
    """The viewer's troops that could come here, each with its order."""


class Overview:
    def __init__(self, detail: CampaignDetail, access: CampaignAccess) -> None:
        members = {member.id: member for member in detail.members}
        self.you = members.get(detail.you or "") if access.is_active else None
        self.troops = [(troop, member) for member in detail.members for troop in member.troops]
        self.free = [(t, m) for t, m in self.troops if not t.battle and not m.dropped]
        self.needs_troops = self.you is not None and len(self.you.troops) < FEWEST_TROOPS
        self.plays = self.you is not None and bool(self.you.troops or not self.you.organizer)
        self.tribes = [member for member in detail.members if member.troops and not member.dropped]
        self.not_done = [member.name for member in self.tribes if not member.done]
        own = (
            self.you.troops
            if self.you and not self.needs_troops and detail.status != "finished"
            else []
        )
        unplaced = [troop for troop in own if detail.hexes and not troop.at]
        self.unplaced = [troop.name for troop in unplaced]
        if unplaced and not detail.turn:
            # Or a tap meant for the second troop would carry off the first.
            own = unplaced
        self.tiles = [
            Tile(
                hex,
                members.get(hex.holder or ""),
                [(troop, member) for troop, member in self.troops if troop.at == hex.at],
                [(troop, order) for troop in own if (order := self._order(troop, hex, detail))],
            )
            for hex in detail.hexes
        ]
        self.rows = [list(row) for _, row in groupby(self.tiles, lambda tile: tile.hex.at[1])]
        self.can_move = detail.turn > 0 and any(tile.arrivals for tile in self.tiles)

    def _order(self, troop: TroopAnswer, hex: HexAnswer, detail: CampaignDetail) -> str | None:
        if hex.terrain == IMPASSABLE or troop.battle or troop.at == hex.at:
            return None
        if troop.at is None or not detail.turn:
            held = self.you.hexes if self.you else 0
            return (
                "place_troop" if may_arrive(hex.holder, troop.member, detail.turn, held) else None
            )
        return "move_troop" if troop.moves_left and steps(troop.at, hex.at) == 1 else None


@dataclass
class Soldier:
    unit: Unit
    name: str
    gear: str
    spares: list[tuple[int, str]]
    battles: int
    wounds: list[ServiceAnswer]
    injuries: list[Injury]

    @property
    def is_primate(self) -> bool:
        return isinstance(self.unit, Primate)


def muster_roll(
    troop: Troop, enrollment: Enrollment, with_records: bool = False
) -> list[tuple[str, list[Soldier]]]:
    """By squad. A record is how many battles one has fought, and those that hurt it."""
    book, records = rulebook(troop.rulebook), dict[str, list[ServiceAnswer]]()
    names = names_in(troop, enrollment.kept_names, book)
    battles = Counter(enrollment.services.values_list("primate", flat=True) if with_records else ())
    if with_records:
        hurt = enrollment.services.exclude(injuries=[]).filter(died=False).order_by("id")
        fought = Prefetch("fixture", for_listing(Fixture.objects.all()).prefetch_related(None))
        for row in hurt.prefetch_related(fought):
            records.setdefault(row.primate, []).append(service(row))

    def soldier(unit: Unit, name: str) -> Soldier:
        record = records.get(unit.id, [])
        weapons = (weapon_summary(weapon, book) for _, weapon in carried(unit))
        gear = line(
            caption(unit, book, name),
            *weapons,
            *(kit(unit, book) if isinstance(unit, Primate) else []),
        )
        spares = [(slot, ammo) for slot, weapon in carried(unit) for ammo in weapon.spares]
        injuries = [book.injuries[key] for battle in record for key in battle.injuries]
        return Soldier(
            unit,
            name,
            gear,
            spares,
            battles[unit.id],
            record,
            [i for i in injuries if i.is_lasting],
        )

    return [
        (squad.name, [soldier(unit, names[unit.id]) for unit in squad.units])
        for squad in troop.squads
    ]
