"""The hexes: what is fought over, who holds each, and where those who lose it go."""

from zlib import crc32

from django.db.models import Max

from battles.grid import Grid
from campaigns.models import Campaign, Enrollment, Hex, Layout, Member
from campaigns.rules.battlefields import first_layout
from campaigns.rules.hexes import steps
from campaigns.rules.house import IMPASSABLE


def map_size(campaign: Campaign) -> tuple[int, int]:
    last = campaign.hexes.aggregate(x=Max("x", default=-1), y=Max("y", default=-1))
    return last["x"] + 1, last["y"] + 1


def battlefield_of(hex: Hex, campaign: Campaign) -> Grid:
    """The same for every battle there, with whatever their players have changed."""
    if kept := Layout.objects.filter(hex=hex).first():
        return Grid(kept.rows)
    return first_layout(hex.terrain, crc32(f"{campaign.pk} {hex}".encode()), campaign.book)


def hand_to(hex: Hex | None, member: Member) -> None:
    if hex:
        Hex.objects.filter(pk=hex.pk).update(holder=None if member.has_dropped else member)


def release(troop: Enrollment) -> None:
    """Before the first turn, a hex is held only while it is stood on."""
    if troop.hex and not troop.member.campaign.turn and troop.hex.troops.count() == 1:
        Hex.objects.filter(pk=troop.hex.pk).update(holder=None)


def give_ground(hex: Hex | None, loser: Member) -> dict[str, int | None]:
    """The loser's troops on the hex fall back to the nearest that no rival stands on, their own
    land first. Returns where each went."""
    if hex is None:
        return {}
    rivals = Enrollment.objects.filter(hex__campaign=hex.campaign_id).exclude(member=loser)
    free = Hex.objects.filter(campaign=hex.campaign_id).exclude(pk__in=rivals.values("hex"))

    def remoteness(other: Hex) -> tuple[int, bool, bool]:
        return steps(hex.at, other.at), other.holder_id != loser.pk, bool(other.holder_id)

    refuge = min(free.exclude(pk=hex.pk).exclude(terrain=IMPASSABLE), key=remoteness, default=None)
    falling_back = hex.troops.filter(member=loser)
    went = list(falling_back.values_list("pk", flat=True))
    falling_back.update(hex=refuge)
    return dict.fromkeys(went, refuge.pk if refuge else None)
