"""Who stands where, and what parts those who are level on points."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from statistics import mean
from typing import Literal

from msgspec import Struct

from campaigns.rules.standings import Tally

TieBreak = Literal["opponents", "head-to-head", "their-opponents"]
TIE_BREAKS: tuple[TieBreak, ...] = ("opponents", "head-to-head", "their-opponents")


class Meeting(Struct):
    first: str
    second: str
    winner: str | None


class Placing(Struct):
    """Those whom nothing parts share a `place`."""

    place: int
    opponents: float | None = None
    their_opponents: float | None = None
    ahead_on: TieBreak | None = None


def campaign_placings(
    table: Mapping[str, Tally], dropped: Collection[str], by_hexes: bool = False
) -> dict[str, Placing]:
    ranks = {id: (id in dropped, -t.hexes * by_hexes, *t.rank) for id, t in table.items()}
    return {id: Placing(place) for id, place in _places(ranks).items()}


def tournament_placings(
    table: Mapping[str, Tally], dropped: Collection[str], meetings: Sequence[Meeting]
) -> dict[str, Placing]:
    """By points; then by the points a round that one's opponents have scored; then by wins against
    those still level, if they have all met; then by the opponents' opponents.

    Whoever dropped out comes last.
    """
    met = defaultdict[str, list[str]](list)
    for game in meetings:
        met[game.first].append(game.second)
        met[game.second].append(game.first)

    def of_opponents(figures: Mapping[str, Fraction]) -> dict[str, Fraction]:
        return {id: mean([figures[other] for other in met[id]] or [Fraction()]) for id in table}

    pace = {id: Fraction(t.points, t.won + t.drawn + t.lost or 1) for id, t in table.items()}
    theirs = of_opponents(opponents := of_opponents(pace))
    level = {id: (id in dropped, -table[id].points, -opponents[id]) for id in table}
    equals = {id: {other for other in table if level[other] == level[id]} for id in table}
    have_met = {id for id in table if all(equals[id] <= {one, *met[one]} for one in equals[id])}
    wins = Counter(g.winner for g in meetings if g.first in have_met & equals[g.second])
    ranks = {id: (*level[id], -wins[id], -theirs[id]) for id in table}
    order, placings = sorted(set(ranks.values())), {}
    for id, place in _places(ranks).items():
        placings[id] = Placing(place, round(float(opponents[id]), 3), round(float(theirs[id]), 3))
        if (below := next((r for r in order if r > ranks[id]), None)) and below[:2] == ranks[id][
            :2
        ]:
            steps = zip(TIE_BREAKS, ranks[id][2:], below[2:], strict=True)
            placings[id].ahead_on = next(name for name, own, other in steps if own != other)
    return placings


def _places(ranks: Mapping[str, tuple[int | Fraction, ...]]) -> dict[str, int]:
    order = sorted(ranks.values())
    return {id: order.index(ranks[id]) + 1 for id in sorted(ranks, key=ranks.__getitem__)}
