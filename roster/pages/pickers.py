"""Lists to choose from. Each choice shows its stats, and what it would do, before it is made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils.text import slugify
from msgspec.structs import replace

from core.words import counted
from roster import loadouts, wording
from roster.loading import Roster
from roster.pages.selection import Choice, Selection
from roster.rules.edits import details, gear, structure
from roster.rules.edits.base import Change
from roster.rules.edits.squad_kind import SetSquadKind
from roster.rules.offers import Quotes
from roster.rules.squad_checks import fireteams
from roster.rules.troop import ROLE_NAMES, Platoon, Primate, Role, Squad, SquadKind, Vehicle
from rulebooks.sections import SECTIONS
from rulebooks.wording import armor_stats, species_stats, vehicle_stats, weapon_stats

_SWAP_HINT = "Ammo and accessories stay if they fit the new weapon, and are refunded if not."


@dataclass
class Picker:
    title: str
    choices: list[Choice]
    back: str
    then: str
    """Where a choice leads."""
    hint: str = ""
    template: str = "roster/sheets/picker.html"

    @property
    def topic(self) -> str:
        """The heading of the rules reference under which its choices stand."""
        item = self.choices[0].item
        kinds = (kind.title for kind in SECTIONS.values() if isinstance(item, kind.struct))
        title = next(kinds, "Building a troop")
        return "every-talent" if title == "Talents" else slugify(title)


def platoon_picker(roster: Roster) -> Picker:
    book = roster.book
    quotes = Quotes(replace(roster.troop, platoons=[]), book, left=roster.appraisal.left)
    choices = [
        Choice(
            f"{species.name} platoon",
            quotes.offer(structure.AddPlatoon(species=key)),
            species_stats(species, book),
            species,
            face=key,
        )
        for key, species in book.species.items()
    ]
    hint = "The smallest legal platoon of one species. Change anyone afterwards."
    return Picker("Add a platoon", choices, "", "?", hint)


def pick(what: str, selection: Selection, slot: int, old: str) -> Picker | None:
    if what == "weapon" and isinstance(selection.part, Primate | Vehicle):
        return _weapon(selection, slot)
    if what == "weapon":
        return _everyones_weapon(selection, old or None)
    picker = _PICKERS[type(selection.part)].get(what)
    return picker(selection) if picker else None


def _weapon(selection: Selection, slot: int) -> Picker:
    book, unit = selection.book, selection.part
    held = unit.weapons[slot] if slot < len(unit.weapons) else None
    swap = partial(gear.SetWeapon, **selection.scope, slot=slot)
    choices = _weapons(selection, lambda key: swap(weapon=key), held.weapon if held else None)
    if not held:
        return _picker("Add a weapon", choices, selection)
    choices += selection.with_forecasts([selection.choice("None", swap(weapon=None))])
    return _picker(f"Swap the {book.weapons[held.weapon].name}", choices, selection, _SWAP_HINT)


def _everyones_weapon(selection: Selection, old: str | None) -> Picker | None:
    if not (held := gear.holders(selection.part, old)):
        return None
    swap = partial(gear.SwapWeapons, target=selection.part.id, old=old)
    choices = _weapons(selection, lambda key: swap(weapon=key), old)
    what = f"{len(held)} × {selection.book.weapons[old].name}" if old else "everyone's first weapon"
    return _picker(f"Swap {what}", choices, selection, _SWAP_HINT)


def _weapons(selection: Selection, swap: Callable[[str], Change], held: str | None) -> list[Choice]:
    """Those that would break a rule come last, and before them those that must be braced."""
    choices = []
    for key, weapon in selection.book.weapons.items():
        stats = weapon_stats(weapon, selection.book)
        choices.append(selection.choice(weapon.name, swap(key), stats, weapon, key == held))
        choices[-1].weapon = key
    choices.sort(key=lambda choice: (bool(choice.offer.why_not), bool(choice.offer.cautions)))
    return selection.with_forecasts(choices)


def _species(selection: Selection) -> Picker:
    book, members = selection.book, _members(selection)
    choices = [
        selection.choice(
            species.name,
            details.SetSpecies(**selection.scope, species=key),
            species_stats(species, book),
            species,
            chosen=all(primate.species == key for primate in members),
            face=key,
        )
        for key, species in book.species.items()
    ]
    choices.sort(key=lambda choice: bool(choice.offer.why_not))
    return _picker("Species", selection.with_forecasts(choices), selection)


def _armor(selection: Selection) -> Picker:
    choices = []
    for key, armor in selection.book.armor.items():
        worn = all(key in primate.armor for primate in _members(selection))
        change = gear.SetArmor(**selection.scope, armor=key, on=not worn)
        choices.append(selection.choice(armor.name, change, armor_stats(armor), armor, worn))
    hint = "One suit and one helmet at most. Tap a piece again to take it off."
    return Picker("Armor", choices, selection.link, f"{selection.link}&pick=armor", hint)


def _role(selection: Selection) -> Picker:
    primate, squad = selection.part, selection.place.parent
    roles: list[tuple[Role, int | None]] = [("sergeant", None), ("trooper", None)]
    if isinstance(squad, Squad) and squad.kind == "command":
        teams = sorted(fireteams(squad))
        fresh = next(number for number in range(1, len(teams) + 2) if number not in teams)
        roles = [("co", None), ("xo", None)]
        roles += [("specialist", team) for team in [*teams, fresh]]
    choices = [
        selection.choice(
            ROLE_NAMES[role] + ("" if team is None else f", fireteam {team}"),
            details.SetRole(**selection.scope, role=role, fireteam=team),
            chosen=(primate.role, primate.fireteam) == (role, team),
        )
        for role, team in roles
    ]
    return _picker("Role", choices, selection)


def _loadout(selection: Selection) -> Picker:
    choices = []
    for saved in loadouts.loadouts_of(selection.roster.row.owner_id):
        change = gear.SetLoadout(**selection.scope, loadout=saved.loadout)
        choice = selection.choice(saved.name, change)
        if choice.offer.possible:
            choice.detail = wording.loadout_summary(saved.loadout, selection.book)
        choice.saved_as = saved.id
        choices.append(choice)
    picker = _picker("Loadouts", choices, selection)
    picker.template = "roster/sheets/loadouts.html"
    return picker


def _recruits(selection: Selection) -> Picker:
    book, squad = selection.book, selection.part
    serving = {primate.species for primate in squad.primates}
    choices = [
        selection.choice(
            species.name,
            structure.AddPrimates(target=squad.id, species=key),
            species_stats(species, book),
            species,
            face=key,
        )
        for key, species in sorted(book.species.items(), key=lambda item: item[0] not in serving)
    ]
    choices = selection.with_forecasts(choices)
    if squad.kind == "command":
        hint = f"{counted(book.troop.fireteam_size, 'specialist')} of one species."
        return Picker(f"Add a fireteam to {squad.name}", choices, "", "?", hint)
    return Picker(f"Add a primate to {squad.name}", choices, "", "?")


def _vehicle(selection: Selection) -> Picker:
    book, squad = selection.book, selection.part
    choices = [
        selection.choice(
            vehicle.name,
            structure.AddVehicle(target=squad.id, vehicle=key),
            vehicle_stats(vehicle, book),
            vehicle,
            face=key,
        )
        for key, vehicle in book.vehicles.items()
    ]
    return Picker(f"Add a vehicle to {squad.name}", selection.with_forecasts(choices), "", "?")


def _kind(selection: Selection) -> Picker:
    squad, figures = selection.part, selection.book.troop
    shapes: dict[SquadKind, str] = {
        "standard": "A sergeant and troopers, {} to {} in all.".format(*figures.squad_size),
        "command": f"A CO, an XO and fireteams of {counted(figures.fireteam_size, 'specialist')}.",
    }
    choices = [
        Choice(
            f"{kind.capitalize()} squad",
            selection.offer_at(selection.platoon, SetSquadKind(target=squad.id, kind=kind)),
            shape,
            chosen=kind == squad.kind,
        )
        for kind, shape in shapes.items()
    ]
    for choice in choices:
        if choice.offer.recruits:
            choice.detail += f" It takes {counted(choice.offer.recruits, 'recruit')}."
    hint = (
        "Everyone stays and keeps their gear, and the leader still leads. Talents of an old role "
        "are refunded, and recruits fill any places that are left."
    )
    return _picker("Kind of squad", choices, selection, hint)


def _squad(kind: SquadKind) -> Callable[[Selection], Picker]:
    def picker(selection: Selection) -> Picker:
        choices = [
            selection.choice(
                f"{species.name} squad",
                structure.AddSquad(target=selection.part.id, kind=kind, species=key),
                species_stats(species, selection.book),
                species,
                face=key,
            )
            for key, species in selection.book.species.items()
        ]
        return Picker(f"Add a {kind} squad", choices, selection.link, "?")

    return picker


def _destination(
    verb: str, edit: type[structure.Move | structure.Copy]
) -> Callable[[Selection], Picker]:
    def picker(selection: Selection) -> Picker:
        choices = []
        for platoon in selection.roster.troop.platoons:
            is_squad = isinstance(selection.part, Squad)
            homes: list[Platoon | Squad] = [platoon] if is_squad else [*platoon.squads]
            for home in homes:
                if home is not selection.place.parent or edit is structure.Copy:
                    offer = selection.offer_at(home, edit(**selection.scope, to=home.id))
                    choices.append(Choice(home.name, offer, "" if is_squad else platoon.name))
        hint = "" if choices else "Add another platoon first."
        return Picker(f"{verb} {selection.title} to…", choices, selection.link, "?", hint)

    return picker


def _members(selection: Selection) -> list[Primate]:
    return selection.part.primates if isinstance(selection.part, Squad) else [selection.part]


def _picker(title: str, choices: list[Choice], selection: Selection, hint: str = "") -> Picker:
    return Picker(title, choices, selection.link, selection.link, hint)


_PLACING = {
    "move": _destination("Move", structure.Move),
    "copy": _destination("Copy", structure.Copy),
}
_OUTFITTING = {"species": _species, "armor": _armor, "loadout": _loadout}
_PICKERS: dict[type, dict[str, Callable[[Selection], Picker]]] = {
    Primate: {**_PLACING, **_OUTFITTING, "role": _role},
    Vehicle: _PLACING,
    Squad: {**_PLACING, **_OUTFITTING, "recruit": _recruits, "vehicle": _vehicle, "kind": _kind},
    Platoon: {"standard": _squad("standard"), "command": _squad("command")},
}
