"""A primate or a vehicle, from a line or a row just as Bandolier wrote it."""

import re
from collections.abc import Mapping
from typing import Any

from roster.formats.columns import GEAR as GEAR_COLUMN
from roster.formats.columns import SLOTS
from roster.formats.csv_export import FOR_EACH_WEAPON, NO_WEAPON
from roster.formats.draft import Draft
from roster.formats.lexicon import Edited, Lexicons, squash
from roster.formats.text_export import EMPTY_MOUNT, FITTINGS, GEAR, UNARMED, UNITS
from roster.rules.troop import ROLE_NAMES

# A name may hold quotation marks and colons, so it runs to the last mark that the gear follows.
_NAMED = re.compile(r"""([^"“”„:]*)["“”„](.*)["“”]([^"“”:]*+:[^"“”]*)""")
_WHO = re.compile(
    rf"(?:(?P<count>\d{{1,9}})x )?(?P<kind>.+?)(?: (?P<role>{'|'.join(ROLE_NAMES)}))?"
    r"(?: fireteam (?P<team>\d{1,9}))?",
    re.IGNORECASE,
)
_SPARE = re.compile(r"(?:(\d\d?) )?spare (.+)", re.IGNORECASE)


def from_line(line: str, lexicons: Lexicons) -> tuple[str, dict[str, Any]]:
    """Each name is looked up by its place in the line, so any rulebook's names read back."""
    term = lexicons.exactly

    def weapon(key: str, fittings: str) -> dict[str, Any]:
        fitted: dict[str, Any] = {"weapon": key, "spares": [], "accessories": []}
        for fitting in filter(None, map(str.strip, fittings.split(","))):
            if spare := _SPARE.fullmatch(fitting):
                fitted["spares"] += [term(spare[2], "ammo")[1]] * int(spare[1] or 1)
            elif (found := term(fitting, *FITTINGS))[0] == "accessories":
                fitted["accessories"].append(found[1])
            elif fitted.setdefault("ammo", found[1]) != found[1]:
                raise Edited
        return fitted

    fields: dict[str, Any] = {}
    if named := _NAMED.fullmatch(line):
        line, fields["name"] = f"{named[1]}{named[3]}", named[2]
    who, _, gear = line.partition(":")
    if not (parts := _WHO.fullmatch(" ".join(who[:1000].split()))) or len(who) > 1000:
        raise Edited
    section, key = term(parts["kind"], *UNITS)
    fields |= {
        "vehicle" if section == "vehicles" else section: key,
        "count": int(parts["count"] or 1),
    }
    fields |= {
        "role": (parts["role"] or "").lower(),
        "fireteam": parts["team"] and int(parts["team"]),
    }
    for item in re.finditer(r"(?:[^,(]|\([^)]*\)?)+", gear):
        name, _, fittings = item[0].strip().removesuffix(")").partition("(")
        if squash(name) in (UNARMED, squash(EMPTY_MOUNT)):
            fields.setdefault("weapons", []).extend([None] * (section == "vehicles"))
        elif squash(name + fittings):
            kind, key = term(name, *GEAR)
            if fittings and kind != "weapons":
                raise Edited
            fields.setdefault(kind, []).append(weapon(key, fittings) if kind == "weapons" else key)
    return section, fields


def from_row(row: Mapping[str, str], draft: Draft) -> tuple[str, dict[str, Any]]:
    if row[GEAR_COLUMN]:
        raise Edited
    if row["Species"] and row["Vehicle"]:
        draft.fail("A row is a primate or a vehicle, not both.")
    sections = ("species", "vehicles") if row["Species"] else ("vehicles",)
    section, key = draft.lexicons.exactly(row["Species"] or row["Vehicle"], *sections)
    fields: dict[str, Any] = {
        "species" if section == "species" else "vehicle": key,
        "name": row["Name"],
        "role": row["Role"] and _key(draft, row["Role"], "role"),
        "fireteam": draft.whole_number(row["Fireteam"]) if row["Fireteam"] else None,
        "count": draft.whole_number(row["Count"] or "1"),
        "armor": _keys(draft, row["Armor"], "armor"),
        "talents": _keys(draft, row["Talents"], "talents"),
        "notes": row["Notes"],
    }
    if any(row[f"{column} {slot}"] for column in FOR_EACH_WEAPON for slot in SLOTS):
        usual = draft.book.species[key].weapon if key and section == "species" else ""
        weapons = [_weapon(draft, row, slot, usual if slot == 1 else "") for slot in SLOTS]
        fields["weapons"] = [w for w in weapons if w or section == "vehicles"]
    return section, fields


def _weapon(draft: Draft, row: Mapping[str, str], slot: int, usual: str) -> dict[str, Any] | None:
    name, ammo, spares, accessories = (row[f"{column} {slot}"] for column in FOR_EACH_WEAPON)
    if squash(name or usual) in ("", NO_WEAPON, "unarmed"):
        if squash(ammo + spares + accessories):
            draft.fail(f"There is ammo or an accessory, but no weapon {slot}.")
        return None
    return {
        "weapon": _key(draft, name, "weapons") if name else usual,
        "ammo": _key(draft, ammo, "ammo") if squash(ammo) else None,
        "spares": _keys(draft, spares, "ammo"),
        "accessories": _keys(draft, accessories, "accessories"),
    }


def _keys(draft: Draft, cell: str, section: str) -> list[str]:
    keys = []
    for item in re.split(r"[,;+|\n]", cell):
        if squash(item) not in ("", "none"):
            count, name = draft.repeated(item.strip())
            keys += draft.copies(_key(draft, name, section), count)
    return keys


def _key(draft: Draft, text: str, section: str) -> str:
    return draft.lexicons.exactly(text, section)[1]
