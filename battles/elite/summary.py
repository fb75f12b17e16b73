"""What each hero did in a mission: activations, reloads and time spent dry."""

from collections.abc import Iterable

from msgspec import Struct

from battles.elite.rules.events import Activated, Searched
from battles.elite.rules.state import EliteState
from battles.engine import Record, in_play_order
from rulebooks.catalogue import Rulebook


class HeroSummary(Struct):
    """`reloads` counts the times that its weapons were refilled, by anyone."""

    id: str
    name: str
    wounds: int
    activations: int = 0
    tokens_spent: int = 0
    reloads: int = 0
    seconds_dry: float = 0
    weapons: dict[str, int] = {}

    @property
    def most_fired(self) -> list[tuple[str, int]]:
        return sorted(self.weapons.items(), key=lambda fired: -fired[1])


class Summary(Struct):
    """A hero is dry while any of its weapons is. Only time on the Action clock counts, unless
    the clock was never used: then `timed` is false, and it is the time between taps."""

    won: bool | None
    rounds: int
    timed: bool
    seconds: float
    heroes: list[HeroSummary]

    @property
    def tokens_spent(self) -> int:
        return sum(hero.tokens_spent for hero in self.heroes)

    @property
    def most_activations(self) -> int:
        """Of any one weapon."""
        return max((count for hero in self.heroes for count in hero.weapons.values()), default=0)


def summary(final: EliteState, records: Iterable[Record], book: Rulebook, now: int) -> Summary:
    standing = [record for record in in_play_order(records) if not record.undone]
    heroes = {hero.id: HeroSummary(hero.id, hero.name, hero.wounds) for hero in final.heroes}
    state, spells = EliteState(), list[tuple[int, int, list[str]]]()
    ends = [*(record.time for record in standing[1:]), None]
    for record, end in zip(standing, ends, strict=True):
        for event in record.events:
            event.apply(state)
            if isinstance(event, Activated):
                hero = heroes[event.hero]
                hero.activations += 1
                hero.tokens_spent += event.spent
                hero.weapons[event.name] = hero.weapons.get(event.name, 0) + 1
            elif isinstance(event, Searched) and event.refilled_to:
                heroes[event.teammate or event.hero].reloads += 1
        on_clock = state.clock.left_at(record.time) - state.clock.left_at(end or now)
        between = max(0, end - record.time) if end and state.won is None else 0
        spells.append(
            (max(0, on_clock), between, [hero.id for hero in state.heroes if hero.is_dry])
        )
    is_timed = any(on_clock for on_clock, _, _ in spells)
    lengths = [
        ((on_clock if is_timed else between) / 1000, dry) for on_clock, between, dry in spells
    ]
    for hero in heroes.values():
        hero.seconds_dry = round(sum(length for length, dry in lengths if hero.id in dry), 1)
    seconds = round(sum(length for length, _ in lengths), 1)
    return Summary(final.won, final.round, is_timed, seconds, list(heroes.values()))
