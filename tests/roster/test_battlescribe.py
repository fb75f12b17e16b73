import io
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import xmlschema
from hypothesis import example as also
from hypothesis import given

from roster.formats import FORMATS
from roster.formats.battlescribe_data import catalogue, game_system
from roster.rules.appraisal import appraise
from rulebooks.starter import starter_id
from tests.cast import example
from tests.rulebooks.club import CLUB
from tests.troops import BOOK, build, files

SCHEMAS = Path(__file__).parents[3] / "shared" / "battlescribe"


class Data:
    """A rulebook's .gst and .cat, read back."""

    def __init__(self, book):
        self.book = book
        self.files = [write(book, starter_id()) for write in (game_system, catalogue)]
        self.system, self.catalogue = map(ElementTree.fromstring, self.files)
        self.elements = [*self.system.iter(), *self.catalogue.iter()]
        self.by_id = {e.get("id"): e for e in self.elements if e.get("id")}

    def follow(self, path):
        """The element at the end of `link::link::id`, where each step is inside the one before."""
        *links, last = (self.by_id[id] for id in path.split("::"))
        inside = self.elements
        for link in links:
            assert link in inside
            inside = list(self.by_id[link.get("targetId")].iter())
        return last

    def limits(self, id):
        found = self.by_id[id].findall("{*}constraints/{*}constraint")
        return {(c.get("type"), c.get("scope")): int(c.get("value")) for c in found}


DATA = [Data(BOOK), Data(CLUB)]


def cost(element):
    return sum(float(found.get("value")) for found in element.findall("{*}costs/{*}cost"))


@pytest.fixture(scope="module")
def schemas():
    if not SCHEMAS.exists():
        pytest.skip("BattleScribe's schemas are other people's work, and are not in the project.")
    return [
        xmlschema.XMLSchema(SCHEMAS / f"{name}.xsd")
        for name in ("GameSystem", "Catalogue", "Roster")
    ]


def test_data_and_rosters_pass_the_schemas(schemas):
    for data in DATA:
        for schema, content in zip(schemas, data.files, strict=False):
            schema.validate(io.BytesIO(content))

    @given(data=files)
    @also(data=example("red-fangs"))
    @also(data=example("canopy-guard"))
    def any_roster_passes(data):
        schemas[2].validate(io.BytesIO(FORMATS["ros"].write(build(data), BOOK)))

    any_roster_passes()


@given(data=files)
@also(data=example("red-fangs"))
def test_a_rosters_costs_sum_to_the_troops_price(data):
    troop = build(data)
    with zipfile.ZipFile(io.BytesIO(FORMATS["rosz"].write(troop, BOOK))) as archive:
        (name,) = archive.namelist()
        roster = ElementTree.fromstring(archive.read(name))
    parts = [float(c.get("value")) for c in roster.findall(".//{*}selection/{*}costs/{*}cost")]
    total = float(roster.find("{*}costs/{*}cost").get("value"))
    assert sum(parts) == total == appraise(troop, BOOK).cost


@pytest.mark.parametrize("data", DATA, ids=["starter", "club"])
def test_the_datas_ids_are_unique_and_its_own_references_resolve(data):
    assert len(data.by_id) == sum(bool(element.get("id")) for element in data.elements)
    names = ("targetId", "childId", "typeId", "defaultSelectionEntryId", "gameSystemId", "scope")
    referred = {element.get(name) for element in data.elements for name in names}
    assert referred - set(data.by_id) == {None, "parent"}


@pytest.mark.parametrize("data", DATA, ids=["starter", "club"])
@given(file=files)
@also(file=example("red-fangs"))
@also(file=example("canopy-guard"))
def test_every_id_in_a_roster_resolves_in_the_data_at_the_same_price(data, file):
    roster = ElementTree.fromstring(FORMATS["ros"].write(build(file, data.book), data.book))
    for element in roster.iter():
        for name in ("entryId", "entryGroupId", "typeId", "catalogueId", "gameSystemId"):
            if path := element.get(name):
                assert data.follow(path) is not None
    for selections in roster.findall(".//{*}selections"):
        beside = {data.follow(selection.get("entryId")).get("id") for selection in selections}
        for selection in selections:
            entry = data.follow(selection.get("entryId"))
            each = cost(entry)
            for modifier in entry.findall(".//{*}modifier[@field='scrap']"):
                if modifier.find(".//{*}condition").get("childId") in beside:
                    each = float(modifier.get("value"))
            assert cost(selection) == each * int(selection.get("number"))


@pytest.mark.parametrize("key", ["red-fangs", "canopy-guard"])
def test_all_of_a_legal_troop_is_on_offer_where_it_stands(key):
    roster = ElementTree.fromstring(FORMATS["ros"].write(build(example(key)), BOOK))
    within_squads = roster.findall(".//{*}selection/{*}selections/{*}selection")
    assert {bool(selection.get("entryGroupId")) for selection in within_squads} == {True}


def test_the_data_states_the_rulebooks_limits_and_standing():
    starter, club = DATA
    assert starter.limits("squad.standard_primates") == {
        ("min", "parent"): 5,
        ("max", "parent"): 10,
    }
    assert club.limits("squad.standard_primates") == {("min", "parent"): 3, ("max", "parent"): 12}
    assert starter.limits("platoon_category.standard") == {
        ("min", "parent"): 3,
        ("max", "parent"): 3,
    }
    assert starter.limits("role.co")["max", "squad.standard"] == 0
    assert [data.by_id["scrap"].get("defaultCostLimit") for data in DATA] == ["400", "500"]
    assert "weapon.smg_load.glow" in club.by_id
    assert "weapon.flamethrower_load.ap" not in club.by_id
    assert club.by_id["load.ap"].find(".//*[@name='Standing']").text == "published; house cost"
