"""Finding the best loads. Gains within an attack don't add, so whole attacks are tried."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
MARGIN = 1e-9
MOST_PLANS_KEPT = 300

Choice = tuple[tuple[int, ...], ...]
"""For each kind of weapon, how many take each of its options. Option 0 changes nothing."""


class Offer(NamedTuple, Generic[T]):
    cost: float
    value: float
    what: T


def unbeaten(offers: Iterable[Offer[T]]) -> list[Offer[T]]:
    """The cheapest first, and each worth more than all before it."""
    kept: list[Offer[T]] = []
    for offer in sorted(offers, key=lambda offer: (offer.cost, -offer.value)):
        if not kept or offer.value > kept[-1].value + MARGIN:
            kept.append(offer)
    return kept


def explore(
    counts: Sequence[int],
    prices: Sequence[Sequence[float]],
    value_of: Callable[[Choice], float],
    budget: float,
    tries: int,
) -> list[Offer[Choice]]:
    """Spreads out from the most rewarding choices. With enough `tries` it reaches every one."""

    def cost_of(choice: Choice) -> float:
        pairs = (
            pair for kind in zip(choice, prices, strict=True) for pair in zip(*kind, strict=True)
        )
        return round(sum(count * price for count, price in pairs), 4)

    start = tuple((count, *[0] * (len(p) - 1)) for count, p in zip(counts, prices, strict=True))
    found = {start: Offer(0, value_of(start), start)}
    unvisited = dict(found)

    def reward(offer: Offer[Choice]) -> float:
        return (offer.value - found[start].value) / (offer.cost or MARGIN)

    while unvisited and len(found) < tries:
        best = [offer for offer in unbeaten(found.values()) if offer.what in unvisited]
        here = unvisited.pop(max(best or unvisited.values(), key=reward).what)
        for choice in _neighbors(here.what):
            if choice not in found and (cost := cost_of(choice)) <= budget:
                found[choice] = unvisited[choice] = Offer(cost, value_of(choice), choice)
    return unbeaten(found.values())


def best_within(menus: Sequence[Sequence[Offer[T]]], budget: float) -> list[T]:
    """One offer from each menu, for the most value and then the least cost."""
    plans: list[Offer[tuple[T, ...]]] = [Offer(0, 0, ())]
    for menu in menus:
        by_cost: dict[Hashable, tuple[float, Offer[tuple[T, ...]], Offer[T]]] = {}
        for plan in plans:
            for offer in menu:
                if (cost := round(plan.cost + offer.cost, 4)) > budget:
                    break
                if cost not in by_cost or plan.value + offer.value > by_cost[cost][0] + MARGIN:
                    by_cost[cost] = plan.value + offer.value, plan, offer
        plans = unbeaten(
            Offer(round(plan.cost + offer.cost, 4), value, (*plan.what, offer.what))
            for value, plan, offer in by_cost.values()
        )
        # Thinning a long list loses little, since its neighbors cost and give nearly the same.
        plans = [*plans[: -1 : 1 + len(plans) // MOST_PLANS_KEPT], plans[-1]]
    return list(plans[-1].what)


def _neighbors(choice: Choice) -> Iterator[Choice]:
    """Any number of one kind changed from one option to another, or all to the same one."""
    for kind, counts in enumerate(choice):
        for source, held in enumerate(counts):
            for goal in range(len(counts)):
                for moved in range(1, held + 1) if goal != source else ():
                    changed = list(counts)
                    changed[source] -= moved
                    changed[goal] += moved
                    yield (*choice[:kind], tuple(changed), *choice[kind + 1 :])
    for option in range(1, max(map(len, choice), default=0)):
        yield tuple(
            tuple(
                sum(counts) * (index == min(option, len(counts) - 1))
                for index in range(len(counts))
            )
            for counts in choice
        )
