"""What a troop has paid for that does nothing against this enemy."""

from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from ammo.rules import load_price
from battles.monkeys.rules.aim import Victim
from battles.monkeys.rules.plan import least_armor
from battles.monkeys.rules.state import MonkeysState, SquadState, WeaponState
from battles.monkeys.rules.volley import Effects, Share, volley
from core.words import counted, number
from lab.rules.gunnery import Gunnery
from lab.rules.search import MARGIN
from rulebooks.catalogue import Rulebook, TacticalEffect

OTHER_USES: Effects = frozenset(get_args(TacticalEffect))
"""Ammo with these is bought for more than the casualties of one attack."""


class Waste(Struct):
    code: Literal["harmless", "no-gain", "lost-shots"]
    where: str
    message: str


def squad_title(state: MonkeysState, squad: SquadState) -> str:
    platoon = state.platoon_of(squad)
    is_alone = sum(other.side == platoon.side for other in state.platoons) == 1
    return squad.name if is_alone else f"{squad.name} of {platoon.name}"


def waste(
    state: MonkeysState,
    own: list[SquadState],
    attacks: list[list[Share]],
    gunnery: Gunnery,
    book: Rulebook,
) -> list[Waste]:
    enemy = state.squads[len(own) :]
    found = list(_harmless(state, own, enemy, book))
    biggest = max(len(squad.primates) for squad in enemy)
    for shares in attacks:
        where = squad_title(state, state.squad_of(shares[0].weapon))
        found += (Waste("no-gain", where, message) for message in _no_gain(shares, gunnery, book))
        shots = len(volley([s for s in shares if any(gunnery.adds_fire(s))], book).dealt)
        if shots > biggest:
            lost = counted(shots - biggest, "shot")
            message = f"It fires {shots} shots, and no enemy squad has over {biggest}: {lost} lost."
            found.append(Waste("lost-shots", where, message))
    return found


def _harmless(
    state: MonkeysState, own: list[SquadState], enemy: list[SquadState], book: Rulebook
) -> Iterator[Waste]:
    victims: list[Victim] = [primate for squad in enemy for primate in squad.primates]
    victims += (vehicle for squad in enemy for vehicle in squad.vehicles)
    least: dict[Effects, int] = {}

    def is_harmless(weapon: WeaponState) -> bool:
        for ammo in {weapon.ammo, *weapon.spares}:
            share = Share.of(replace(weapon, ammo=ammo), 0, book)
            if share.effects not in least:
                least[share.effects] = least_armor(victims, share.effects, book)
            if share.idle_against(least[share.effects]) != "armor":
                return False
        return True

    for squad in own:
        idle = [w.weapon for unit in squad.units for w in unit.weapons if is_harmless(w)]
        for key in dict.fromkeys(idle):
            name = f"{idle.count(key)} × {book.weapons[key].name}"
            message = f"{name} can hurt nothing in the enemy troop: all its armor is too thick."
            yield Waste("harmless", squad_title(state, squad), message)


def _no_gain(shares: list[Share], gunnery: Gunnery, book: Rulebook) -> Iterator[str]:
    """Loads without which the attack would fell as many."""
    bought: dict[str, list[Share]] = {}
    for share in shares:
        ammo, is_plain = (
            share.weapon.ammo,
            share.weapon.ammo == book.weapons[share.weapon.weapon].standard,
        )
        if ammo and not is_plain and share.effects.isdisjoint(OTHER_USES):
            bought.setdefault(ammo, []).append(share)
    for ammo, loaded in bought.items():
        present, kept, saved, count = gunnery.mean(shares), list(shares), 0.0, 0
        for share in loaded:
            kind = book.weapons[share.weapon.weapon]
            plain = Share.of(
                replace(share.weapon, ammo=kind.standard), share.accuracy - kind.accuracy, book
            )
            without = [plain if other is share else other for other in kept]
            if gunnery.mean(without) >= present - MARGIN:
                kept, count = without, count + 1
                saved += load_price(kind, ammo, book, backpack=share.weapon.never_runs_out)
        if saved:
            loads = f"{count} of its {counted(len(loaded), book.ammo[ammo].label + ' load')}"
            yield f"Without {loads} it would fell as many, for {number(saved)} scrap less."
