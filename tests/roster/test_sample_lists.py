"""Lists as people bring them, written by a model. Prices are on the first starter."""

import json
from collections import Counter
from pathlib import Path

import pytest

from core.errors import Malformed
from roster import formats, transfer
from roster.formats import FORMATS
from roster.formats.review import Review
from roster.rules.file import Reader
from tests.troops import BOOK, build

FOLDER = Path(__file__).parent / "lists"
COSTS = {
    12: "text-bluescribe.txt",
    48: "chat-squad-command.txt",
    60: "chat-gear-totals.txt chat-squad-price.txt chat-price-parens.txt chat-name-squad.txt "
    "chat-role-first.txt chat-total.txt text-gw-app.txt text-wtc.txt sheet-hash.csv "
    "sheet-models.csv sheet-unit-header.csv sheet-model-header.csv sheet-markdown.csv",
    61: "chat-with.txt chat-parens.txt chat-role-as-gear.txt sheet-dash.csv",
    62: "chat-and.txt chat-comma.txt chat-dash.txt chat-subbullets.txt",
    65: "text-battlescribe-chat.txt",
    70: "sheet-equipment.csv",
    73: "chat-ap-rounds.txt",
    80: "chat-trailing-remark.txt newrecruit-roster.json rosz-inside.zip",
    84: "chat-cmd-bare.txt",
    85: "sheet-weapon-ammo.csv",
    100: "sheet-weapons-list.csv",
    115: "chat-squad-one-line.txt",
    116: "sheet-section-rows.csv",
    341.5: "red-fangs.xlsx",
}
REFUSED = {
    "sheet-header-only.csv": "no rows",
    "battlescribe.html": r"web page.*\.rosz",
    "json-comment-line.json": "Line 1: .*comment",
}


def read(name):
    return transfer.read((FOLDER / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "cost"), [(name, cost) for cost, names in COSTS.items() for name in names.split()]
)
def test_its_price(db, name, cost):
    assert read(name).appraisal.cost == cost


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal(db, name):
    with pytest.raises(Malformed, match=REFUSED[name]):
        read(name)


def test_kinds_names_and_remarks(db):
    assert [squad.kind for squad in read("chat-cmd-bare.txt").troop.squads] == [
        "command",
        "standard",
    ]
    assert read("chat-squad-command.txt").troop.squads[0].kind == "command"
    assert [len(squad.primates) for squad in read("chat-squad-one-line.txt").troop.squads] == [5, 5]
    for name in ("chat-squad-price.txt", "chat-price-parens.txt"):
        assert read(name).troop.squads[0].name == "Alpha"
    for name in ("chat-name-squad.txt", "chat-role-first.txt", "chat-total.txt"):
        assert read(name).troop.primates[0].role == "sergeant"
    assert read("chat-trailing-remark.txt").notices == ["Line 3: passed over “anti-tank”."]


@pytest.mark.parametrize("extension", ["txt", "csv"])
def test_an_export_says_when_a_troop_is_not_legal_and_still_imports(db, extension):
    found = read("illegal-export.json")
    content = FORMATS[extension].write(found.troop, BOOK)
    assert b"Not legal" in content
    assert found.appraisal.problems[0].message.encode() in content
    again = transfer.read(content)
    assert (again.appraisal.cost, again.notices) == (found.appraisal.cost, [])
    assert b"Not legal" not in FORMATS[extension].write(read("red-fangs.xlsx").troop, BOOK)


def who_has_what(troop):
    """All but names, fireteams and order."""

    def of(unit):
        guns = [
            w and (w.weapon, w.ammo, sorted(w.spares), sorted(w.accessories)) for w in unit.weapons
        ]
        if hasattr(unit, "vehicle"):
            return str((unit.vehicle, guns))
        return str(
            (unit.species, unit.role, sorted(guns, key=str), sorted(unit.armor + unit.talents))
        )

    return [[(s.kind, Counter(map(of, s.units))) for s in p.squads] for p in troop.platoons]


def test_lists_that_were_written_without_sight_of_the_reader():
    """Each line of the file has a list and the troop that was meant."""
    wrong = []
    for line in (FOLDER / "typed.jsonl").read_text().splitlines():
        text, meant = json.loads(line)
        reading = formats.read(text.encode(), lambda _: ("", BOOK), Review(takes_guesses=True))
        if who_has_what(Reader(BOOK, str).troop(reading.file, "")) != who_has_what(build(meant)):
            wrong.append(text)
    assert wrong == []
