"""What each of a picker's choices would do to the firepower of the squads that it is for."""

from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from roster import referee
from roster.loading import Roster
from roster.rules.edits import edited
from roster.rules.edits.base import Change
from roster.rules.profiles import Weight, postings, total_firepower
from roster.rules.troop import Platoon, Squad, Unit, carried

MAX_WEAPONS = 100
"""Among those squads. For more, a picker would be slow to open."""


@dataclass
class Forecast:
    gain: dict[Weight, float]
    oversize: int
    """The most Accuracy that anyone would newly lose to a weapon bigger than they are."""


class Forecaster:
    def __init__(self, roster: Roster, platoon: Platoon, squads: list[Squad]) -> None:
        wanted = {squad.id for squad in squads}
        self._book, self._before = roster.book, [roster.profiles[squad.id] for squad in squads]
        self._troop = replace(roster.troop, platoons=[replace(platoon, squads=squads)])
        posted = postings(platoon, roster.book, roster.injury_keys)
        self._postings = [posting for posting in posted if posting.squad.id in wanted]

    @property
    def is_quick(self) -> bool:
        return sum(max(1, len(carried(unit))) for unit in self._troop.units) <= MAX_WEAPONS

    def of(self, change: Change) -> Forecast:
        ids = map(str, count())
        troop, _ = edited(self._troop, change, self._book, lambda: next(ids))
        after = [
            referee.profile(replace(posting, squad=squad), troop.rulebook)
            for posting, squad in zip(self._postings, troop.squads, strict=True)
        ]
        now, then = total_firepower(self._before), total_firepower(after)
        units = {id: unit for profile in after for id, unit in profile.units.items()}
        unchanged = {unit.id: unit for unit in self._troop.units}
        losses = (
            weapon.oversize
            for unit in troop.units
            for (slot, _), weapon in zip(carried(unit), units[unit.id].weapons, strict=True)
            if _is_new(unit, slot, unchanged.get(unit.id))
        )
        gain = {weight: round(then[weight] - now[weight], 1) or 0 for weight in now}
        return Forecast(gain, min(losses, default=0))


def _is_new(unit: Unit, slot: int, was: Unit | None) -> bool:
    """Whether the edit changed that weapon, or its holder."""
    if was is None or unit.weapons[slot : slot + 1] != was.weapons[slot : slot + 1]:
        return True
    return replace(unit, weapons=[]) != replace(was, weapons=[])
