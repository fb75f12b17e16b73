"""Taking the lab's shooters or target from a troop."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from accounts.models import User
from battles.monkeys.rules.aim import is_special
from battles.monkeys.rules.choices import Fire, firing_choices
from battles.monkeys.rules.state import MonkeysState, PrimateState, WeaponState
from core.words import counted
from lab.address import to_query
from lab.rules.setup import Setup, Shooters, facing, targets_in
from roster import sources
from roster.examples import ALL_EXAMPLES
from roster.loading import load_many
from roster.rules.troop import Troop, title
from roster.search import find_troops
from rulebooks.catalogue import Rulebook

MAX_TROOPS = 12

Pick = tuple[str, str, str]
"""A name, a note, and the query of the set-up with it."""


class PickSheet:
    template = "lab/pick.html"

    def __init__(self, role: str, setup: Setup, book: Rulebook, user: User | None) -> None:
        self.role, self.closed = role, to_query(setup)
        rows = find_troops(user).filter(rulebook=setup.rulebook)[:MAX_TROOPS]
        examples = (sources.example(key, setup.rulebook) for key in ALL_EXAMPLES)
        named = [(roster.troop.name, roster.troop) for roster in load_many(list(rows))]
        named += ((f"{t.name} (example)", t) for t in examples)
        picks = _shooters if role == "shooters" else _targets
        self.troops = [(name, list(picks(t, setup, book))) for name, t in named if t.units]


def _shooters(troop: Troop, setup: Setup, book: Rulebook) -> Iterator[Pick]:
    state = facing(troop, None, book)
    for squad in state.squads:
        choices = firing_choices(state, squad, book)
        for weapons in (c.weapons for c in choices if isinstance(c, Fire) and c.weapons):
            holder = state.holder(weapons[0])
            runs = groupby(sorted(_kind(state, weapon) for weapon in weapons))
            groups = [
                Shooters(count=len(list(run)), species=s or None, weapon=w) for (s, w), run in runs
            ]
            own = book.species[holder.species].accuracy if isinstance(holder, PrimateState) else 0
            note = counted(len(weapons), "weapon")
            if is_special(weapons[0], book):
                note = f"{holder.name}'s {book.weapons[weapons[0].weapon].name}"
            picked = replace(setup, shooters=groups, accuracy=holder.accuracy - own, loaded=None)
            yield squad.name, f"{state.platoon_of(squad).name} · {note}", to_query(picked)


def _kind(state: MonkeysState, weapon: WeaponState) -> tuple[str, str]:
    holder = state.holder(weapon)
    return holder.species if isinstance(holder, PrimateState) else "", weapon.weapon


def _targets(troop: Troop, setup: Setup, book: Rulebook) -> Iterator[Pick]:
    for platoon in troop.platoons:
        for squad in platoon.squads:
            if squad.primates:
                note = f"{platoon.name} · {counted(len(squad.primates), 'primate')}"
                yield (
                    squad.name,
                    note,
                    to_query(replace(setup, targets=targets_in(squad), vehicle=None)),
                )
            for vehicle in squad.vehicles:
                yield (
                    title(vehicle, book),
                    squad.name,
                    to_query(replace(setup, vehicle=vehicle.vehicle)),
                )
