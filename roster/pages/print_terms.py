"""The words on a printout, explained with its rulebook's figures."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.words import counted, listed, number
from roster.pages.firepower import TARGETS
from rulebooks.catalogue import SIZE_NAMES, Rulebook, Standing
from rulebooks.starter import house_figures, troop_standing


@dataclass
class ReferenceLine:
    """`ruling` is our reading of its details, and `house` names its stand-in figures."""

    name: str
    text: str
    source: Standing = "published"
    ruling: str = ""
    house: tuple[str, ...] = ()


def columns(book: Rulebook) -> Iterator[ReferenceLine]:
    """Those of a squad's card."""
    options, ranges = book.options, book.ranges
    yield ReferenceLine("Out", "Tick it for the wounded, killed, routed or wrecked.")
    yield ReferenceLine("Spd", "Speed: the squares that one move covers.", "house")
    sizes = ", ".join(f"{size} {name}" for size, name in enumerate(SIZE_NAMES) if size)
    yield ReferenceLine("Size", f"{sizes}. Powered armor adds 1.")
    armor = "Armor: the least Damage that gets through."
    if options.best_armor_only:
        yield ReferenceLine("Arm", f"{armor} It is the better of suit and helmet.", "house")
    else:
        yield ReferenceLine("Arm", armor, ruling="A suit and a helmet add up.")
    worn = "half of all worn armor, rounded down" if options.half_armor else "worn armor"
    defense = f"Defense: Size + {worn}, or a vehicle's Armor. Leave out armor that ammo ignores."
    yield ReferenceLine("Def", defense, "house")
    yield ReferenceLine(
        "Mor",
        "Morale, with its traits, injuries and the talents of any officer in its own squad. "
        "Add those of other officers in range.",
        ruling="A squad tests on its best.",
    )
    oversize = f", and −{options.oversize_penalty} for each size that the weapon is bigger"
    yield ReferenceLine(
        "Acc",
        "Accuracy with that weapon, as it fires: the primate's and the weapon's, with "
        f"injuries and the platoon's talents{oversize if options.oversize_penalty else ''}.",
        "house",
    )
    yield ReferenceLine("Dmg", "Damage, with the loaded ammo.")
    yield ReferenceLine("RoF", "Rate of Fire: the shots that it adds to an attack.")
    bands = f"short {ranges.short}, medium {ranges.medium}, long {ranges.long}"
    yield ReferenceLine("Range", f"In squares: {bands}; extreme is any.", "house")
    yield ReferenceLine("Scrap", "The points that it costs, with its gear.")
    yield ReferenceLine(
        "Firepower", f"Casualties to expect when the squad fires once at {TARGETS}", "house"
    )


def in_play(book: Rulebook) -> Iterator[ReferenceLine]:
    options, actions = book.options, counted(book.battle.actions, "action")
    yield ReferenceLine(
        "Turn",
        f"One platoon's. Each squad has {actions}.",
        house=tuple(house_figures(book, "battle", "actions")),
    )
    yield ReferenceLine("Action", "One move, attack or reload.", "house")
    yield ReferenceLine(
        "Shots",
        "Add up the RoF of the weapons whose Dmg is at least the target's Arm, and round up. "
        "Each shot is at a different primate.",
    )
    yield ReferenceLine(
        "Attack", "The mean of those weapons' Acc + Dmg, weighted by RoF and rounded up.", "house"
    )
    cover = "From terrain or smoke. A low effect roll only pins."
    if options.cover_defense:
        cover += f" A primate has +{options.cover_defense} Def."
    if options.smoke_defense:
        cover += f" Inside smoke it has +{options.smoke_defense} more."
    yield ReferenceLine("Cover", cover, "house")
    yield ReferenceLine(
        "Pinned, stunned",
        "It can't act. A stunned primate is not pinned by a low roll.",
        ruling="Each lasts until the end of the next turn that its platoon starts.",
    )
    yield ReferenceLine(
        "Wounded, killed, routed, wrecked",
        "Out of the battle, a casualty unless routed. The wounded roll for injury after it.",
        "house",
    )
    yield ReferenceLine(
        "Load, spare",
        "The ammo in a weapon, and one reload: tick it off when used. An empty weapon with no "
        "spare goes back to its standard ammo, if that is abundant.",
    )
    yield ReferenceLine(
        "Slots",
        f"A primate carries {number(book.troop.slots)} slots of gear.",
        troop_standing(book, "slots"),
    )
    yield ReferenceLine(
        "Roles",
        "A sergeant leads a standard squad of troopers. The officers, CO and XO, lead a command "
        "squad of specialists in fireteams.",
    )
    kinds = listed(sorted({species.kind for species in book.species.values()}))
    yield ReferenceLine(kinds.capitalize(), "Kinds of primate, which limit who shares a squad.")


BRACED = ReferenceLine(
    "Braced",
    "Too big to carry.",
    ruling="It can't fire in a turn in which its squad moves, before or after.",
)
NO_RELOAD = ReferenceLine("No reload", "Once it is empty, it stays so.")
PASSENGERS = ReferenceLine("Passengers", "The primates that a vehicle can carry.")
AT_THE_TABLE = ReferenceLine(
    "Settled at the table",
    "Bandolier has no rules for close combat, overruns, overwatch or stealth. Agree on those.",
    "house",
)
