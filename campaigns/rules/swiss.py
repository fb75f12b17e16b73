"""Swiss pairing: who plays whom in a tournament's next round."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, count

from msgspec import Struct

SMALL_FIELD = 10
"""With so few, a careless round can leave a later one no way around a rematch. So every pairing
is weighed, with the rounds that would follow it."""
MOST_STEPS = 10_000
"""Of looking ahead. To prove that there is no way through many rounds can take hours."""

Pair = tuple[int, int]


class Entrant(Struct):
    id: str
    points: int = 0
    met: Collection[str] = ()
    byes: int = 0
    gone_first: int = 0


class Round(Struct):
    """The leaders' table is the first, and each table names first the player who goes first."""

    tables: list[tuple[str, str]]
    bye: str | None = None


def usual_rounds(players: int) -> int:
    """Enough to leave no more than one who has won every game."""
    return max(1, (players - 1).bit_length())


def pair_round(entrants: Sequence[Entrant], rounds_after: int = 0) -> Round:
    """It has as few rematches and second byes as can be, and then the closest scores. The bye goes
    as low as it can. The order of `entrants` settles the rest, so shuffle them."""
    places = range(len(entrants) + len(entrants) % 2)  # an odd field has a place for the bye
    gaps = {(a, b): _gap(entrants, a, b) for a, b in combinations(places, 2)}
    repeats = {pair: _repeats(entrants, *pair) for pair in gaps}
    worse_than_any_gaps = len(places) * max(gaps.values(), default=0) + 1
    costs = {pair: repeats[pair] * worse_than_any_gaps + gaps[pair] for pair in gaps}
    if len(places) <= SMALL_FIELD:
        fresh = frozenset(pair for pair in gaps if not repeats[pair])
        pairs = _farsighted(places, costs, fresh, rounds_after)
    else:
        pairs = _cheapest(costs)
    games = [(entrants[a], entrants[b]) for a, b in pairs if b < len(entrants)]
    games.sort(key=lambda game: sorted(-player.points for player in game))
    return Round(
        [(b.id, a.id) if b.gone_first < a.gone_first else (a.id, b.id) for a, b in games],
        next((entrants[a].id for a, b in pairs if b == len(entrants)), None),
    )


def _gap(entrants: Sequence[Entrant], a: int, b: int) -> int:
    if b < len(entrants):
        return (entrants[a].points - entrants[b].points) ** 2
    # One point more on the bye outweighs the gaps of all the tables.
    return entrants[a].points * (len(entrants) * max(e.points for e in entrants) ** 2 + 1)


def _repeats(entrants: Sequence[Entrant], a: int, b: int) -> int:
    return entrants[a].byes if b == len(entrants) else int(entrants[b].id in entrants[a].met)


def _cheapest(costs: dict[Pair, int]) -> list[Pair]:
    import networkx  # it takes 15 MB, which most sites never need

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def _farsighted(
    places: Sequence[int], costs: dict[Pair, int], fresh: frozenset[Pair], rounds_after: int
) -> list[Pair]:
    """The cheapest of those that are seen to put off a repeat for longest."""
    steps = count()

    def lasts(unused: frozenset[Pair], rounds: int) -> bool:
        if next(steps) > MOST_STEPS:
            return False
        ways = _pairings(places, unused)
        return not rounds or any(lasts(unused - set(way), rounds - 1) for way in ways)

    ways = sorted(_pairings(places, costs), key=lambda way: sum(costs[pair] for pair in way))
    fewest = min((sum(place in pair for pair in fresh) for place in places), default=0)
    best = ways[0]
    for rounds in range(1, min(rounds_after, fewest - 1) + 1):
        lasting = (w for w in filter(fresh.issuperset, ways) if lasts(fresh - set(w), rounds))
        best = next(lasting, best)
    return best


def _pairings(places: Sequence[int], allowed: Collection[Pair]) -> Iterator[list[Pair]]:
    if not places:
        yield []
    for other in places[1:]:
        if (pair := (places[0], other)) in allowed:
            rest = [place for place in places if place not in pair]
            yield from ([pair, *more] for more in _pairings(rest, allowed))
