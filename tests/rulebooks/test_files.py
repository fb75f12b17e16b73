import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Malformed, Problem, Unreadable
from rulebooks import files, reference
from rulebooks.catalogue import version_id
from rulebooks.models import Version
from rulebooks.starter import FOLDER, starter_id, starters
from tests.cast import refusal
from tests.rulebooks.club import CLUB, club_file, upload
from tests.troops import BOOK

TEXTS = {extension: files.write(CLUB, extension).decode() for extension in ("json", "toml")}
TEXTS["inline"] = (FOLDER / "1.toml").read_text()


@pytest.mark.parametrize("extension", ["json", "toml"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_back_to_the_same_version(extension, encoding):
    content = TEXTS[extension].replace("\n", "\r\n").encode(encoding)
    assert version_id(files.read(content)) == version_id(CLUB)


@pytest.mark.parametrize("written", ['"9"', "9.0"])
def test_a_whole_number_may_be_quoted_or_have_a_point(written):
    text = TEXTS["json"].replace('"speed": 18', f'"speed": {written}', 1)
    assert files.read(text.encode()).species["baboon"].speed == 9


def test_the_name_and_the_standing_may_be_left_out():
    data = club_file()
    del data["name"], data["format"]
    book = files.read(json.dumps(data).encode())
    assert (book.name, book.ammo["glow"].source) == ("Imported rules", "house")


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@pytest.mark.parametrize(
    ("old", "new", "path", "words"),
    [
        ('"wounding"', '"wonding"', "/ammo/hp/effects/0", "Did you mean “wounding”?"),
        ("damage_cap", "damage_kap", "/ammo/gas-grenade/damage_kap", "Did you mean “damage_cap”?"),
        ("0.25", "-0.25", "/weapons/artillery-cannon/rof", "must be a number above 0"),
        ('"sniper-rifle",', '"snipper",', "/species/orangutan/weapon", "Unknown weapon “snipper”"),
    ],
)
def test_a_broken_file_is_refused_with_the_place_and_the_cause(text, old, new, path, words):
    broken = text.replace(old, new, 1) if old in text else text.replace(old[:-1], new[:-1], 1)
    with pytest.raises(Unreadable) as caught:
        files.read(broken.encode())
    (error,) = caught.value.details["errors"]
    assert (error.path, words in error.message) == (path, True), error.message
    assert abs(error.line - (broken[: broken.index(new.strip(","))].count("\n") + 1)) <= 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"species": {}}, "at least one species"),
        ({"injuries": {}}, "one result for a roll of 1"),
        ({"ranges": {"short": 30, "medium": 24, "long": 48}}, "from short to long"),
        ({"talents": {"Big One": {}}}, "digits, joined by hyphens"),
        ({"troop": club_file()["troop"] | {"squad_size": [0, 5]}}, "at least 1 primate"),
        ({"troop": club_file()["troop"] | {"squad_size": [6, 5]}}, "more than the most"),
        (
            {"vehicles": {"buggy": club_file()["vehicles"]["buggy"] | {"cost": 1}}},
            "giving up its Assault Rifle returns 2",
        ),
        ({"platoons": []}, "This is a troop"),
    ],
)
def test_a_rulebook_that_cannot_be_played_is_refused(change, words):
    with pytest.raises(Malformed, match=words):
        files.read(json.dumps(club_file() | change).encode())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"name = 'A'\n[troop", "Line 2: This is not valid TOML"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"a." * 100_000 + b"a = 1", "nested too deeply"),
        (b"# Nothing yet", "nothing in this file"),
    ],
    ids=["syntax", "arrays", "keys", "empty"],
)
def test_what_is_not_toml(content, words):
    with pytest.raises(Malformed, match=words):
        files.read(content)


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_can_be_used(text, data):
    word = data.draw(st.sampled_from(list(re.finditer(r"[\w.-]+|\S", text))))
    scrap = data.draw(
        st.sampled_from(["", "0", "-1", "nan", "inf", "[]", "{}", '"x"', "2026-01-01"])
    )
    with suppress(Problem):
        assert reference.search(
            files.read(f"{text[: word.start()]}{scrap}{text[word.end() :]}".encode())
        )


def test_import_gives_the_same_content_the_same_id_and_lists_it_for_its_importer(owner, stranger):
    id = upload(owner, club_file()).json()["id"]
    exported = stranger.get(f"rulebooks/{id}/export/toml").content
    assert [book["id"] for book in owner.get("rulebooks/").json()["results"]] == [*starters(), id]
    assert len(stranger.get("rulebooks/").json()["results"]) == len(starters())
    assert upload(stranger, exported).json()["id"] == id
    assert upload(owner, files.write(BOOK, "json")).json()["id"] == starter_id()
    assert refusal(upload(owner, b"{}{")) == (400, "malformed")
    assert Version.objects.count() == len(starters()) + 1
