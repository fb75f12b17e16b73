"""What must hold across a rulebook's entries for it to be played with."""

from collections.abc import Iterator, Sequence

from core.errors import Malformed
from core.shapes import unknown
from core.words import listed, nearest, number
from rulebooks.catalogue import NO_SPECIAL_AMMO, SIZE_NAMES, Item, Rulebook, scrap
from rulebooks.sections import SECTIONS

MAX_ENTRIES = 100


def faults(book: Rulebook) -> Iterator[Malformed]:
    yield from _sizes(book)
    yield from _references(book)
    yield from _orders(book)


def loose_ends(book: Rulebook) -> Iterator[Malformed]:
    """Faults that a draft may have, on the way from one right state to the next."""
    yield from _chart(book)
    yield from _refunds(book)


def warnings(book: Rulebook) -> Iterator[str]:
    """What is allowed, and likely a slip."""
    loaded = [(w, book.ammo[w.standard]) for w in book.weapons.values() if w.standard]
    families = {ammo.family for _, ammo in loaded}
    takers = {ammo.family for w, ammo in loaded if set(w.features).isdisjoint(NO_SPECIAL_AMMO)}
    standards = {weapon.standard for weapon, _ in loaded}
    for key, ammo in book.ammo.items():
        if ammo.family not in families:
            hint = f" Did you mean “{near}”?" if (near := nearest(ammo.family, families)) else ""
            yield f"{ammo.name} fits no weapon: none takes the family “{ammo.family}”.{hint}"
        elif ammo.family not in takers and key not in standards:
            yield f"{ammo.name} fits no weapon: those of its family take only their own ammo."


def _refunds(book: Rulebook) -> Iterator[Malformed]:
    bearers: list[tuple[str, Item, Sequence[str | None]]] = [
        *((f"/species/{key}", s, [s.weapon]) for key, s in book.species.items()),
        *(
            (f"/vehicles/{key}", v, [m.weapon for m in v.mounts])
            for key, v in book.vehicles.items()
        ),
    ]
    for path, bearer, defaults in bearers:
        guns = [book.weapons[key] for key in defaults if key in book.weapons]
        refund = scrap(sum(gun.cost for gun in guns) * book.troop.resale)
        if refund > scrap(bearer.cost):
            message = (
                f"{bearer.name} costs {number(bearer.cost)} scrap, but giving up its "
                f"{listed(gun.name for gun in guns)} returns {number(refund)}. "
                "Raise its price, which includes its default weapons."
            )
            yield Malformed(message, path=f"{path}/cost")


def _chart(book: Rulebook) -> Iterator[Malformed]:
    for roll in range(1, 7):
        names = [injury.name for injury in book.injuries.values() if roll in injury.rolls]
        if len(names) != 1:
            given = listed(names) or "nothing"
            message = f"The injury chart needs one result for a roll of {roll}, and has {given}."
            yield Malformed(message, path="/injuries")


def _sizes(book: Rulebook) -> Iterator[Malformed]:
    if not book.species:
        yield Malformed("A rulebook needs at least one species.", path="/species")
    for kind in SECTIONS.values():
        if len(kind.entries(book)) > MAX_ENTRIES:
            message = f"A rulebook's {kind.key} are limited to {MAX_ENTRIES}."
            yield Malformed(message, path=f"/{kind.key}")


def _references(book: Rulebook) -> Iterator[Malformed]:
    for key, species in book.species.items():
        if species.weapon not in book.weapons:
            yield unknown("weapon", species.weapon, book.weapons, f"/species/{key}/weapon")
    for key, weapon in book.weapons.items():
        if weapon.standard is not None and weapon.standard not in book.ammo:
            yield unknown("ammo", weapon.standard, book.ammo, f"/weapons/{key}/standard")
    for key, vehicle in book.vehicles.items():
        for index, mount in enumerate(vehicle.mounts):
            path = f"/vehicles/{key}/mounts/{index}/weapon"
            if mount.weapon is None:
                continue
            if mount.weapon not in book.weapons:
                yield unknown("weapon", mount.weapon, book.weapons, path)
            elif (gun := book.weapons[mount.weapon]).size > mount.size:
                message = f"The {gun.name} is too big for a {SIZE_NAMES[mount.size]} mount."
                yield Malformed(message, path=path)


def _orders(book: Rulebook) -> Iterator[Malformed]:
    troop, rolls, ranges = book.troop, book.rolls, book.ranges
    for path, figures, message in (
        ("/troop/squad_size", (1, troop.squad_size[0]), "A squad needs at least 1 primate."),
        ("/troop/squad_size", troop.squad_size, "The fewest primates can't be more than the most."),
        ("/troop/fireteams", troop.fireteams, "The fewest fireteams can't be more than the most."),
        ("/rolls/pin_from", (rolls.pin_from, rolls.hit_from), "A pin can't need more than a hit."),
        (
            "/rolls/wia_from",
            (rolls.wia_from, rolls.kia_from),
            "A wound can't need more than a kill.",
        ),
        (
            "/ranges/medium",
            (ranges.short, ranges.medium, ranges.long),
            "The bands go from short to long.",
        ),
    ):
        if list(figures) != sorted(figures):
            yield Malformed(message, path=path)
