"""Rosters as other programs write and pack them."""

import json
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from msgspec import to_builtins

from core.errors import Malformed, Problem, TooBig, Unreadable
from core.files import decoded
from core.json_files import object_lines
from roster.formats import FORMATS, battlescribe_import, battlescribe_tree, json_file
from roster.formats.battlescribe_import import unzip
from roster.rules.file import to_file
from rulebooks.starter import starter_id
from tests.bad_input.damage import EXAMPLES
from tests.bad_input.test_files import spoiled, with_spoiled_bytes
from tests.cast import example
from tests.roster.test_importing import zipped
from tests.troops import BOOK, build, file, files, gun, platoon, primate, squad

FANGS = build(example("red-fangs"))
XML = FORMATS["ros"].write(FANGS, BOOK)
ROSZ = FORMATS["rosz"].write(FANGS, BOOK)


def read(text):
    reader = json_file if text.startswith(("{", "//")) else battlescribe_import
    return reader.read(text, lambda version: (starter_id(), BOOK))


def troop_in(text):
    return to_file(build(to_builtins(read(text).file)), BOOK)


def as_json(xml):
    """As New Recruit writes it: lists with no wrapper, and numbers as numbers."""

    def convert(element):
        tag = element.tag.rpartition("}")[2]
        if tag == "customNotes":
            return element.text
        if not element.attrib:
            return [convert(child) for child in element]
        own = {k: json.loads(v) if k in ("number", "value") else v for k, v in element.items()}
        return {child.tag.rpartition("}")[2]: convert(child) for child in element} | own

    return json.dumps({"roster": convert(ElementTree.fromstring(xml))}, indent=1)


def roster(*models):
    squads = selection("Standard Squad", "squad.standard", *models)
    return (
        '<roster name="Troop" gameSystemName="Monkeys With Guns"><forces><force name="Platoon">'
        f"<selections>{squads}</selections></force></forces></roster>"
    )


def selection(name, id, *children, number=1):
    inside = f"<selections>{''.join(children)}</selections>"
    return f'\n<selection name="{name}" entryId="{id}" number="{number}">{inside}</selection>'


def mount(number, *weapons):
    id = f"mount.buggy.{number}"
    links = f"squad.standard_vehicle.buggy::vehicle.buggy_{id}"
    held = (selection("Gun", f"{links}::{id}_{weapon}::{weapon}") for weapon in weapons)
    return selection(f"Mount {number}", f"{links}::{id}", *held)


def buggy(*mounts):
    return selection("Buggy", "squad.standard_vehicle.buggy::vehicle.buggy", *mounts)


def error_in(text):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    (error,) = refusal.value.details["errors"]
    return error.line, error.message


@settings(max_examples=EXAMPLES // 2)
@given(data=files)
def test_json_and_xml_give_the_same_troop(data):
    troop = build(data)
    xml = FORMATS["ros"].write(troop, BOOK)
    assert troop_in(as_json(xml)) == to_file(troop, BOOK)
    assert read(as_json(xml)) == read(xml.decode())


def test_a_roster_built_on_the_first_revision_of_the_data():
    link = "squad.standard_species.lemur"
    smg = selection("Gun", f"{link}::species.lemur_issued.smg::issued.smg", number=4)
    text = roster(
        selection("Lemur", f"{link}::species.lemur", smg, number=4),
        buggy(mount(2, "weapon.shotgun"), mount(1, "issued.assault-rifle")),
        buggy(mount(2, "weapon.pistol")),
        buggy(),
    )
    armed = [gun(), gun("shotgun")], [None, gun("pistol")], []
    vehicles = [{"vehicle": "buggy", "weapons": weapons} for weapons in armed]
    expected = squad(primate("lemur", count=4), vehicles=vehicles, name="Standard Squad")
    assert troop_in(text) == to_file(build(file(platoon(expected))), BOOK)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (buggy(mount(1, "weapon.smg", "weapon.pistol")), "A mount holds one weapon."),
        (
            selection("Baboon", "", selection("CO", ""), selection("XO", "")),
            "A primate has one role.",
        ),
        (
            selection("Baboon", "", selection("Helmet", "", number=10**9)),
            "50",
        ),
    ],
    ids=["mount", "role", "armor"],
)
def test_too_many_of_a_thing_is_refused_and_not_cut_down(model, message):
    assert message in error_in(roster(model))[1]


def test_the_usual_budget_is_the_troops_own_once_it_is_changed():
    xml = XML.decode()
    assert (read(xml).file.budget, read(xml).notices) == (None, [])
    assert read(xml.replace('value="400"', 'value="450"')).file.budget == 450


def test_a_second_cost_limit_is_listed_and_not_taken():
    limits = '"costLimits": [{"value": 300},\n{"value": 5}]'
    reading = read(f'{{"roster": {{"gameSystemName": "Monkeys With Guns", {limits}}}}}')
    assert reading.file.budget == 300
    assert reading.notices == ["Line 2: passed over another cost limit: a troop has one budget."]


def test_what_is_out_of_place_is_listed():
    xml = roster('\n<selecton name="Baboon"/>').replace("</roster>", "\n<tags>")
    assert read(f'{xml}<tag name="Club"/></tags></roster>').notices == [
        "Line 3: passed over “selecton”, which is no part of a troop there.",
        "Line 4: passed over the tag “Club”.",
    ]
    text = '{"roster": {"gameSystemName": "Monkeys With Guns", "force": [{}]}}'
    assert "“force”" in read(text).notices[0]


def test_an_error_in_json_has_the_line_where_its_object_starts():
    text = as_json(roster(selection("Baboon", ""), selection("Gorrila", "")))
    text = text.replace('"roster": {', '"x": [[{"{": "\\"{"}]], "roster": {"rules": [{}, {}],')
    start = text.rindex("{", 0, text.index("Gorrila"))
    line, message = error_in(text)
    assert (line, "Gorrila" in message) == (text.count("\n", 0, start) + 1, True)
    assert list(object_lines('{"a": "\\\\",\n"b": [{},\n\n{}]}')) == [1, 2, 4]


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ('"forces": {"force": []}', "“forces” should be a list of objects"),
        ('"forces": ["Platoon"]', "“forces” should be a list of objects"),
        ('"customNotes": {"text": "x"}', "“customNotes” should be text"),
    ],
)
def test_json_of_another_shape_is_not_read_as_empty(member, words):
    assert (
        words in error_in(f'{{"roster": {{"gameSystemName": "Monkeys With Guns", {member}}}}}')[1]
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [('// mine\n{"name": "A"}', 1), ('{"name": "//",\n/* b */ "a": 1}', 2), ("{}\n\n# end", 3)],
)
def test_a_comment_in_json_is_refused_by_its_line(text, line):
    found, message = error_in(text)
    assert (found, "comment" in message) == (line, True)


def test_a_trailing_comma_in_json_is_refused_by_its_own_line():
    line, message = error_in('{\n"name": "A",\n\n}')
    assert (line, "comma" in message) == (2, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE html><html><body class="battlescribe">', "web page.*rosz"),
        ("<!-- saved -->\n<HTML><head><meta charset=utf-8>", "web page.*rosz"),
        ('{"catalogue": {"name": "Frogs"}}', "data for Frogs"),
    ],
)
def test_what_is_no_roster_is_refused_by_name(text, words):
    with pytest.raises(Malformed, match=words):
        read(text)


def test_a_rosz_inside_a_zip():
    assert unzip(zipped({"Read me.txt": "", "lists/Fangs.ROSZ": ROSZ})) == XML


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: {"a.rosz": zipped({"b.rosz": ROSZ})}, "zip in a zip in a zip"),
        (lambda: {"a.rosz": ROSZ, "b.rosz": ROSZ}, "holds 2 files"),
        (lambda: {"a.rosz": ROSZ[:300]}, "damaged"),
        (lambda: {"a.docx": zipped({"[Content_Types].xml": ""})}, "Unzip it first"),
        (lambda: {"a.rosz": ROSZ + bytes(2**21)}, "2 MB"),
        (lambda: {"a.rosz": zipped({"a.ros": bytes(21 * 2**20)})}, "20 MB once unzipped"),
    ],
)
def test_the_inner_zip_has_the_limits_of_a_file(make, words):
    with pytest.raises(Problem, match=words):
        unzip(zipped(make()))


@pytest.mark.parametrize("value", ["[" * 50 + "]" * 50, f"[{'[],' * 1000}[]]"], ids=len)
def test_json_has_the_limits_of_xml(value, monkeypatch):
    monkeypatch.setattr(battlescribe_tree, "MAX_ELEMENTS", 1000)
    with pytest.raises(TooBig, match="largest troop"):
        read(f'{{"roster": {{"rules": {value}}}}}')


def refused(use, contents):
    """Only a Problem may come out."""
    count = 0
    for content in contents:
        try:
            use(content)
        except Problem as problem:
            count += bool(problem.message.encode())
    return count


def test_spoiled_json():
    def use(content):
        troop_in(decoded(content)[0])

    assert refused(use, spoiled(as_json(XML).encode(), has_values=True))


def test_a_spoiled_rosz_inside_a_zip():
    inner = (with_spoiled_bytes(ROSZ, random.Random(seed)) for seed in range(EXAMPLES))
    assert refused(unzip, (zipped({"a.rosz": content}) for content in inner))
