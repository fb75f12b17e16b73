import csv
import io

import pytest
from hypothesis import example as also
from hypothesis import given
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


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize(
    "name", ["Helmet", "AP", "2 Guns", 'M1 "Boom", (Mk: II)', "Spare", "Baboon CO"]
)
def test_a_rulebooks_awkward_names_survive_too(extension, name):
    renamed = {
        section: getattr(BOOK, section) | {key: replace(getattr(BOOK, section)[key], name=name)}
        for section, key in [("weapons", "smg"), ("ammo", "gas-grenade"), ("species", "lemur")]
    }
    book = replace(BOOK, **renamed)
    lemur = primate("lemur", gun("smg", "gas-grenade", "ap", "gas-grenade"), armor=["helmet"])
    troop = build(file(platoon(squad(lemur))), book)
    assert to_file(there_and_back(troop, extension, book), book) == to_file(troop, book)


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
