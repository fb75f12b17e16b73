import io
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import xmlschema
from hypothesis import example as also
from hypothesis import given
from msgspec.structs import replace

from roster.examples import ALL_EXAMPLES
from roster.formats import FORMATS, battlescribe_import
from roster.rules.appraisal import appraise
from rulebooks.starter import latest
from tests.cast import example
from tests.roster.builder import Data, cost
from tests.rulebooks.club import CLUB
from tests.troops import (
    BOOK,
    build,
    command,
    file,
    files,
    gun,
    led,
    legal_platoon,
    platoon,
    primate,
    squad,
)

SCHEMAS = Path(__file__).parents[3] / "shared" / "battlescribe"
DATA = [Data(BOOK), Data(CLUB)]
STARTER, LATEST = DATA[0], Data(latest())


def written(data, book=BOOK):
    return ElementTree.fromstring(FORMATS["ros"].write(build(data, book), book))


def with_squad(changed):
    squads = legal_platoon()["squads"]
    squads[0 if changed["kind"] == "command" else 2] = changed
    return file(platoon(*squads))


def with_primate(*weapons, **fields):
    return with_squad(squad(*led(), primate("baboon", *weapons, **fields)))


def with_vehicle(vehicle, *weapons):
    return with_squad(squad(*led(), vehicles=[{"vehicle": vehicle, "weapons": [*weapons]}]))


def team(number, count):
    return primate(role="specialist", fireteam=number, count=count)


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
    assert referred - set(data.by_id) == {None, "parent", "self", "ancestor", "upgrade"}


@pytest.mark.parametrize("data", DATA, ids=["starter", "club"])
@given(file=files)
@also(file=example("red-fangs"))
@also(file=example("canopy-guard"))
def test_every_id_in_a_roster_resolves_in_the_data(data, file):
    for element in written(file, data.book).iter():
        for name in ("entryId", "entryGroupId", "typeId", "catalogueId", "gameSystemId"):
            if path := element.get(name):
                assert data.follow(path) is not None


@pytest.mark.parametrize("data", [STARTER, LATEST], ids=["first", "latest"])
@pytest.mark.parametrize("key", ALL_EXAMPLES)
def test_a_builder_agrees_on_each_examples_price_and_legality(data, key):
    roster = written(example(key), data.book)
    problems = appraise(build(example(key), data.book), data.book).problems
    assert data.errors(roster) == {problem.code for problem in problems} <= {"over-budget"}


LEGAL = {
    "two platoons": file(legal_platoon(), legal_platoon()),
    "a second rifle": with_primate(gun(), gun()),
    "a backpack": with_primate(gun("assault-rifle", "ap", accessories=["backpack"])),
    "a stack with fractions": with_squad(
        squad(*led("lemur"), primate("lemur", gun("pistol"), count=3))
    ),
    "an empty mount": with_vehicle("artillery"),
    "a default on another mount": with_vehicle("helicopter-gunship", gun("missile-launcher")),
    "a default on both mounts": with_vehicle("buggy", gun(), gun()),
}


@pytest.mark.parametrize("troop", LEGAL.values(), ids=LEGAL)
def test_a_builder_finds_no_fault_with_a_legal_troop(troop):
    assert not appraise(build(troop), BOOK).problems
    assert STARTER.errors(written(troop)) == set()


ILLEGAL = {
    "min Sergeant": with_squad(squad(primate(count=5))),
    "max Sergeant": with_primate(role="sergeant"),
    "hidden CO": with_primate(role="co"),
    "min Primates": with_squad(squad(*led(size=4))),
    "min Standard": file(platoon(command(), squad(*led()))),
    "min Role": with_squad(command(team(1, 2), primate())),
    "min Fireteam": with_squad(command(team(None, 2))),
    "min Fireteam 2": with_squad(command(team(1, 2), team(2, 1))),
    "max Fireteam 1": with_squad(command(team(1, 3))),
    "max Armor": with_primate(armor=["body-armor", "bulletproof-vest"]),
    "hidden Ambush": with_primate(talents=["ambush"]),
    "hidden Smoke Grenade": with_primate(gun("assault-rifle", "smoke-grenade")),
    "hidden Machinegun": with_vehicle("buggy", gun(), gun("machinegun")),
    "over-budget": file(legal_platoon(), budget=100),
}


@pytest.mark.parametrize("error", ILLEGAL)
def test_a_builder_finds_the_fault_in_an_illegal_troop(error):
    assert appraise(build(ILLEGAL[error]), BOOK).problems
    assert STARTER.errors(written(ILLEGAL[error])) == {error}


def test_a_default_weapon_is_neither_had_twice_nor_bought_back():
    xml = FORMATS["ros"].write(build(with_vehicle("buggy", gun(), gun())), BOOK).decode()

    def errors(old, new):
        changed = re.sub(rf"(mount-buggy-._){old}(\S+::){old}", rf"\1{new}\2{new}", xml)
        return STARTER.errors(ElementTree.fromstring(changed))

    assert "max Assault Rifle (issued)" in errors("weapon", "issued")
    assert "hidden Assault Rifle" in errors("issued", "weapon")


def test_a_key_that_begins_another_is_counted_apart():
    book = replace(BOOK, talents=BOOK.talents | {"ambush-2": BOOK.talents["ambush"]})
    officers = primate(role="co", talents=["ambush", "ambush-2"]), primate(role="xo")
    data = with_squad(squad(*officers, team(1, 2), kind="command"))
    assert Data(book).errors(written(data, book)) == set()
    content = FORMATS["ros"].write(build(data, book), book)
    reading = battlescribe_import.read(content, lambda version: (version, book))
    assert reading.file.platoons[0].squads[0].primates[0].talents == ["ambush", "ambush-2"]


@pytest.mark.parametrize("data", [STARTER, LATEST], ids=["first", "latest"])
def test_a_new_primate_or_vehicle_has_its_weapons_at_the_rulebooks_price(data):
    for key, species in data.book.species.items():
        assert data.new(f"species.{key}") == (species.cost, [f"issued.{species.weapon}"])
    for key, vehicle in data.book.vehicles.items():
        weapons = [f"issued.{mount.weapon}" for mount in vehicle.mounts if mount.weapon]
        assert data.new(f"vehicle.{key}") == (vehicle.cost, weapons)


def test_only_a_refund_makes_a_fraction_and_alike_ones_are_added_up():
    lemurs = squad(*led("lemur"), primate("lemur", gun("pistol"), count=2))
    models = written(file(platoon(lemurs))).findall(".//{*}selection[@type='model']")
    assert [(model.get("number"), cost(model)) for model in models] == [("1", 11)] * 5 + [("2", 19)]
    costs = map(cost, written(example("red-fangs")).findall(".//{*}selection"))
    assert [each % 1 for each in costs if each % 1] == [0.5]


def test_a_force_lists_the_categories_that_its_squads_are_shown_under():
    force = written(example("red-fangs")).find(".//{*}force")
    listed = force.findall("{*}categories/{*}category[@primary='false']")
    used = force.findall("{*}selections/{*}selection/{*}categories/*[@primary='true']")
    assert [category.get("entryId") for category in listed] == [
        *dict.fromkeys(category.get("entryId") for category in used)
    ]


def test_nothing_is_left_to_the_schemas_defaults():
    def values(tag, name):
        return {e.get(name) for e in STARTER.elements if e.tag.endswith(f"}}{tag}")}

    assert values("constraint", "shared") == values("condition", "shared") == {"true"}
    assert values("categoryLink", "primary") == {"true", "false"}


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
    assert [data.by_id["scrap"].get("defaultCostLimit") for data in DATA] == ["400", "500"]
    assert "weapon-smg_load-glow" in club.by_id
    assert "weapon-flamethrower_load-ap" not in club.by_id
    assert club.by_id["load.ap"].find(".//*[@name='Standing']").text == "published; house cost"
