import csv
import io
from itertools import product

import pytest
from hypothesis import example as also
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from roster import formats
from roster.formats import FORMATS
from roster.rules.file import Reader, to_file
from rulebooks.starter import starter_id
from tests.cast import example
from tests.troops import (
    AWKWARD_NAMES,
    BOOK,
    build,
    file,
    files,
    gun,
    legal_platoon,
    names,
    platoon,
    primate,
    squad,
)

AWKWARD = file(
    *(
        platoon(squad(primate(name=name, notes=f"{name}\n\n{name}"), name=name), name=name)
        for name in AWKWARD_NAMES
    ),
    budget=100.125,
)
TWINS = file(legal_platoon(), legal_platoon())
ODD_KEYS = [
    *("2", "x2", "co", "sgt", "trooper", "fireteam1", "fireteam-1", "spare", "spares", "none"),
    *("unarmed", "empty-mount", "squad", "notes", "total", "species", "odd"),
]
_PIECES = [*ODD_KEYS, *" .-_*/×'`=", "  ", "\xa0", "x", "Gun", "Mount", "Fireteam", "(issued)"]
odd_names = names | st.lists(st.sampled_from(_PIECES), min_size=1, max_size=4).map("".join).filter(
    str.strip
)


def there_and_back(troop, extension, book=BOOK):
    reading = formats.read(FORMATS[extension].write(troop, book), lambda _: (starter_id(), book))
    assert reading.notices == []
    return Reader(book, str).troop(reading.file, starter_id())


@pytest.mark.parametrize("extension", FORMATS)
@given(data=files)
@also(data=example("red-fangs"))
@also(data=example("canopy-guard"))
@also(data=AWKWARD)
@also(data=TWINS)
def test_every_format_keeps_names_notes_gear_and_order(extension, data):
    troop = build(data)
    assert to_file(there_and_back(troop, extension), BOOK) == to_file(troop, BOOK)


def survives(extension, entries):
    """A troop with one of everything, where every section has entries of these keys and names."""
    models = {"species": "baboon", "weapons": "smg", "ammo": "ap", "armor": "helmet"}
    models |= {"accessories": "bayonet", "vehicles": "buggy", "talents": "ambush"}
    sections = {}
    for section, model in models.items():
        known = getattr(BOOK, section)
        sections[section] = known | {k: replace(known[model], name=n) for k, n in entries.items()}
    sections["ammo"] |= {key: replace(sections["ammo"][key], short=None) for key in entries}
    book, squads = replace(BOOK, **sections), []
    for key, other in product(entries, repeat=2):
        guns = [gun(key, other), gun(key, None, key, other, other, accessories=[key])]
        plain = primate(key, *guns, armor=[key], talents=[key])
        ranked = plain | {"role": "specialist", "fireteam": 2, "count": 2}
        squads.append(squad(plain, ranked, vehicles=[{"vehicle": key, "weapons": guns}]))
    troop = build(file(platoon(*squads)), book)
    assert to_file(there_and_back(troop, extension, book), book) == to_file(troop, book)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_rulebooks_awkward_names_and_keys_survive_too(extension):
    for name in [
        *("Helmet", "AP", "2 Guns", 'M1 "Boom", (Mk: II)', "Spare", "Baboon CO", "Pistol x2"),
        *("Gun ×2", "Spare Parts", "Fireteam 1", "Mount 2", "No-ne", "Old Sgt.", "Buggy"),
    ]:
        survives(extension, {"odd": name})
    for key in ODD_KEYS:
        survives(extension, {key: key})
    survives(extension, {"no": "No", "ne": "Ne"})


@pytest.mark.parametrize("extension", FORMATS)
@given(entries=st.dictionaries(st.sampled_from(ODD_KEYS), odd_names, min_size=1, max_size=2))
def test_so_do_any_others(extension, entries):
    survives(extension, entries)


def rows_of(data):
    text = FORMATS["csv"].write(build(data), BOOK).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_the_spreadsheet_has_a_row_for_each_primate_and_vehicle():
    rows = rows_of(example("red-fangs"))
    assert (len(rows), sum(float(row["Scrap"]) for row in rows)) == (21, 341.5)


def test_no_cell_of_the_spreadsheet_is_a_formula():
    rows = rows_of(AWKWARD | {"name": "=cmd()", "notes": "@sum"})
    assert rows[0]["Name"] == "'=1+1"
    assert [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))] == []
