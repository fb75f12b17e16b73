import csv
import io
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Malformed, Problem, TooBig, Unreadable
from roster import formats, transfer
from roster.formats import FORMATS
from roster.formats.numbers import to_number
from roster.rules.file import to_file
from tests.cast import example
from tests.troops import BOOK, build, file, gun, platoon, primate, squad

FANGS = build(example("red-fangs") | {"budget": 400.5})
TEXTS = {
    extension: FORMATS[extension].write(FANGS, BOOK).decode("utf-8-sig").replace("\r\n", "\n")
    for extension in ("json", "txt", "csv", "ros")
}


def read(content):
    return transfer.read(content.encode() if isinstance(content, str) else content)


def is_the_fangs(content):
    return to_file(read(content).troop, BOOK) == to_file(FANGS, BOOK)


def errors(content):
    with pytest.raises(Unreadable) as caught:
        read(content)
    return [(e.line, e.nearest or e.message) for e in caught.value.details["errors"]]


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


def resaved(change=list, **dialect):
    sheet = io.StringIO()
    csv.writer(sheet, **dialect).writerows(change(list(csv.reader(io.StringIO(TEXTS["csv"])))))
    return sheet.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as zip:
        for name, content in files.items():
            zip.writestr(name, content)
    return archive.getvalue()


@pytest.mark.parametrize("extension", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(extension, encoding, newline):
    assert is_the_fangs(f"\n{TEXTS[extension]}\n\n".replace("\n", newline).encode(encoding))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łukasz Żółć", "Windows-1250"), ("Иван Грозный", "Windows-1251"), ("Señor", "Windows-1252")],
)
def test_a_file_that_is_not_unicode_says_what_it_was_read_as(name, encoding):
    text = f'Squad: Alpha\nBaboon Sergeant "{name}"'
    found = read(text.encode(encoding))
    assert (found.troop.primates[0].name, encoding in found.notices[0]) == (name, True)
    assert read(text.encode("utf-16")).notices == []


@pytest.mark.parametrize("extension", ["json", "txt", "csv"])
@pytest.mark.parametrize("spelling", ["HI-EX", "High-Explosive", " high explosive ", "HiEx"])
def test_ammo_by_any_of_its_names(extension, spelling):
    assert is_the_fangs(re.sub("(?i)hi-ex", spelling, TEXTS[extension]))


@pytest.mark.parametrize("extension", ["json", "txt", "csv"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_any_letter_case(extension, case):
    found = read(case(TEXTS[extension]).replace("NULL", "null"))
    assert (found.appraisal.cost, found.appraisal.legal, found.notices) == (341.5, True, [])


@pytest.mark.parametrize(
    "sheet",
    [
        pytest.param(resaved(quoting=csv.QUOTE_ALL).replace('","', '" , "'), id="spaced-quotes"),
        pytest.param(resaved(delimiter="\t"), id="tabs"),
        pytest.param(
            "sep=;\n" + re.sub(r"(\d)\.(\d)", r"\1,\2", resaved(delimiter=";")), id="semicolons"
        ),
        pytest.param(resaved(lambda rows: [["My troop, 2026"], [], *rows]), id="title"),
        pytest.param(resaved(lambda rows: [r for row in rows for r in (row, [""] * 9)]), id="gaps"),
        pytest.param(resaved(lambda rows: [[f" {c} " for c in row] for row in rows]), id="spaces"),
        pytest.param(resaved(lambda rows: [row[::-1] for row in rows]), id="columns"),
        pytest.param(resaved(lambda rows: [*rows, ["Total", "", "341.5"]]), id="total"),
        pytest.param(
            resaved(lambda rows: [rows[0], *sorted(rows[1:], key=lambda r: r[2])]), id="sorted"
        ),
    ],
)
def test_spreadsheets_as_people_save_them(sheet):
    assert is_the_fangs(sheet)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(TEXTS["txt"].replace("• ", ""), id="no-bullets"),
        pytest.param("".join(f"> {line}\n" for line in TEXTS["txt"].splitlines()), id="quoted"),
        pytest.param(f"Here is my list!\n```\n{TEXTS['txt']}```", id="in-a-message"),
        pytest.param(re.sub(r'"(.*)"', r"“\1”", TEXTS["txt"]), id="curly-quotes"),
        pytest.param(TEXTS["txt"].replace(":", " : ").replace("(", " ( "), id="spaces"),
        pytest.param(re.sub(r" \[.*\]", "", TEXTS["txt"]), id="no-prices"),
    ],
)
def test_text_as_chat_apps_pass_it_on(text):
    assert is_the_fangs(text)


def test_a_roster_as_other_programs_write_it():
    linked = TEXTS["ros"].replace('entryId="', 'from="entry" entryId="1a2b::')
    by_name = re.sub(r'entryId="[^"]*"', 'entryId="1a2b"', TEXTS["ros"])
    assert is_the_fangs(zipped({"__MACOSX/._x.ros": "", "lists/x.ROS": linked}))
    assert is_the_fangs(by_name)


@pytest.mark.parametrize(
    "content",
    [
        "**Squad:** Alpha\nBaboon Sgt: Assault Rifle, AP, 2 spare HP, Helmet\n4 baboons",
        "Squad Alpha\nBaboon Sgt: Assault Rifle (AP, 2x spare HP), Helmet\n4 baboons",
        "species,role,count,ammo,spares,armour\nbaboon,sergeant,,ap,2x hp,helmet\nbaboon,,4",
    ],
)
def test_a_list_typed_from_scratch_needs_only_what_differs(content):
    found = read(content)
    assert (len(found.troop.primates), found.appraisal.cost) == (5, 60 + 5 + 2 + 1)


def test_whatever_is_passed_over_or_repriced_is_told():
    sheet = resaved(
        lambda rows: [["Club night"], [*rows[0], "Painted"], *([*r, "yes"] for r in rows[1:])]
    )
    assert read(sheet).notices == [
        "Line 1: passed over “Club night”, above the header.",
        "Line 2: passed over the column “Painted”.",
    ]
    dearer = TEXTS["ros"].replace('value="341.5"', 'value="350"')
    assert read(dearer).notices == ["The file says 350 scrap. By the rulebook it is 341.5."]


@pytest.mark.parametrize("extension", TEXTS)
def test_each_unknown_name_is_reported_by_line_with_the_nearest_match(extension):
    text = re.sub("(?i)gorilla", "gorrila", re.sub("(?i)hi-ex", "hy-ex", TEXTS[extension]))
    assert errors(text) == [
        (line_with(text, "gorrila"), "gorilla"),
        (line_with(text, "hy-ex"), "hi-ex"),
    ]


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("Squad: A\nBaboon: unarmed, AP", 2, "no weapon for it"),
        ('Species,Notes\nBaboon,"tall\nLemur,x\nGibbon,"short"', 2, "quotation mark"),
        ("Squad: A\nBaboon: Raygun", 2, "Unknown weapon, ammo"),
        ("Squad: A\n4x Zebra", 2, "Unknown species or vehicle “Zebra”."),
        ("Squad: A\nSergeant: Shotgun", 2, "What species is this Sergeant?"),
        ("Squad: A\nBuggy: Helmet", 2, "A vehicle has no armor"),
        ("Squad: A\n0x Baboon", 2, "The count must be"),
        (f'Squad: A\nBaboon "{"x" * 121}"', 2, "The name must be at most 120"),
        ("Troop: A\nSquad: A\nTroop: B", 3, "A second troop"),
        ("Squad: A\nBudget: 1,200", 2, "thousands or a fraction"),
        ("Name,Species,Amo\nBo,Baboon,AP", 1, "Ammo 1"),
        ("Name,Species\nBo,Baboon\nCy,", 3, "no species"),
        ("Name,Species\nBo,Baboon,Jr", 2, "more cells than the header"),
        ('Species,Name\nBaboon,"Bo\nBaboon,Cy"\nBaboon,Di', 2, "The name must be one line"),
        ('Species,Notes\nBaboon,"Bo\nBaboon,Cy\nBaboon,Di', 2, "quotation mark left open"),
        ("Troop,Species\nA,Baboon\nB,Baboon", 3, "differs from an earlier row"),
        ('{"format": 1,\n"name": "A"\n"platoons": []}', 3, "not valid JSON"),
        ('{"format": 1, "name": "A", "platoons": [\n{"name": "B",\n"sqads": []}]}', 3, "squads"),
        (TEXTS["ros"][:-12], TEXTS["ros"].count("\n") - 1, "not valid XML"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_other_errors_name_their_line_and_cause(content, line, words):
    ((found, message),) = errors(content)
    assert (found, words in message) == (line, True), message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            '<roster gameSystemId="x" gameSystemName="Star Frogs 3rd"/>',
            "for Star Frogs 3rd, and not",
        ),
        ('{"roster": {"gameSystemName": "Star Frogs"}}', "for Star Frogs, and not"),
        ("Game: Star Frogs\nSquad: A", "for Star Frogs, and not"),
        ('<catalogue name="Frogs"/>', "data for Frogs, not a roster"),
        ('<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "document type"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "workbook can't be read"),
        (zipped({"a.ros": "", "b.ros": ""}), "holds 2 files"),
        (zipped({"a.ros": "x"}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"a.ros": TEXTS["ros"]})[:300], "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (" \n", "nothing in this file"),
        ("Dear diary", "doesn't read as a troop"),
        ('{"name": "A", "Name": "B"}', "given twice"),
        ('{"a":' * 50_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_no_troop_is_refused_for_what_it_is(content, words):
    with pytest.raises(Malformed, match=words):
        read(content)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"x" * (2**21 + 1), "2 MB"),
        (lambda: zipped({"a.ros": "<" + " " * 20 * 2**20}), "20 MB"),
        (lambda: "\r" * 2_000_000 + "x", "100,000 lines"),
        (lambda: "Name,Species" + ",x" * 50_000, "200 columns"),
        (lambda: "Baboon\n" + "so it goes, on and on\n" * 40_000, "100,000 words"),
        (lambda: "2500 baboons: " + "1 with helmet, " * 400 + "all with vests, " * 400, "items"),
        (lambda: "Platoon: A\n" * 51, "50 platoons"),
        (lambda: "Squad: A\n2501x Baboon", "2,500 primates"),
        (lambda: "Name,Species\n" + ",Baboon\n" * 2501, "2,500 primates"),
        (lambda: "Name,Species\n" + ",Baboon\n" * 200_000, "2,500 primates"),
        (lambda: TEXTS["json"].replace('"count": 5', '"count": 5000'), "2,500 primates"),
        (lambda: '<roster gameSystemName="Monkeys With Guns">' + "<a>" * 99, "largest troop"),
    ],
)
def test_limits(make, words):
    with pytest.raises(TooBig, match=words):
        read(make())


@pytest.mark.parametrize(
    ("text", "value"),
    [("400,5", 400.5), ("1 200", 1200), ("1.200,5", 1200.5), ("1,200.00", 1200), ("0,125", 0.125)],
)
def test_numbers(text, value):
    assert to_number(text) == value


@pytest.mark.parametrize("extension", TEXTS)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(extension, data):
    text = TEXTS[extension]
    scraps = st.sampled_from(["", '"', "\n", "0", "-1", "nan", "1e999", "(", ",", "9" * 30, "null"])
    for _ in range(data.draw(st.integers(1, 4))):
        words = list(re.finditer(r"[\w.]+|\S", text))
        word = words[data.draw(st.integers(0, len(words) - 1))]
        text = text[: word.start()] + data.draw(scraps) + text[word.end() :]
    with suppress(Problem):
        assert read(text).appraisal.cost >= 0


@pytest.mark.parametrize("extension", TEXTS)
def test_any_format_pasted_with_a_chats_code_fence(extension):
    assert is_the_fangs(f"```{extension}\n{TEXTS[extension]}```\n")


def test_a_heading_keeps_its_own_brackets_and_loses_its_markdown():
    found = read("**Squad:** Bravo [2nd Recon]\n* **Squad: Charlie** [12]")
    assert [squad.name for squad in found.troop.squads] == ["Bravo [2nd Recon]", "Charlie"]


def test_every_slip_on_a_line_is_reported():
    slips = errors("Squad: A\nBabon Sergeant: Asault Rifle (APP)")
    assert slips == [(2, "baboon"), (2, "assault-rifle"), (2, "ap")]


def test_numbers_alone_tell_platoons_and_squads_apart():
    found = read("Platoon no,Squad no,Species\n1,1,Baboon\n2,1,Lemur\n,2,Gibbon")
    assert [len(platoon.squads) for platoon in found.troop.platoons] == [1, 2]


def test_a_rulebook_without_its_id_is_told_of():
    (notice,) = read("Species,Rulebook\nBaboon,Homebrew\nLemur,Homebrew").notices
    assert "“Homebrew”, which has no id" in notice


def test_the_biggest_troops_own_file_is_not_too_big_to_import():
    guns = [gun("assault-rifle", "ap", "inc", "trc"), gun("pistol", "hp"), gun("smg", "ap", "hp")]
    crowd = (primate("baboon", *guns, name=f"No. {n}", armor=["helmet"]) for n in range(2500))
    content = FORMATS["json"].write(build(file(platoon(squad(*crowd)))), BOOK)
    assert len(read(content).troop.primates) == 2500


@pytest.mark.parametrize("minus", "-−")
def test_a_price_in_brackets_may_be_negative(minus):
    text = "Troop: T [-5 of 400 scrap]\nSquad: A [-5]\nGorilla: Pistol [-5]".replace("-", minus)
    reading = formats.read(text.encode(), lambda _: ("starter", BOOK))
    assert (reading.file.name, reading.file.platoons[0].squads[0].name) == ("T", "A")
    assert reading.stated_cost == -5
