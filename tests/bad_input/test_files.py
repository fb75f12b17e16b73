"""Files with their bytes or their values spoiled. Only a Problem may come out of a reader."""

import json
import random
import re
import tomllib
from contextlib import suppress
from datetime import date

import pytest
import tomli_w
from django.http import QueryDict
from django.utils.http import urlencode

from battles import files as battle_files
from core.errors import Problem
from lab.address import from_query, to_query
from lab.rules.comparison import compare
from lab.rules.setup import usual_setup
from roster import transfer, writer
from roster.formats import FORMATS
from rulebooks import files as rulebook_files
from rulebooks import writer as rulebook_writer
from tests.bad_input.damage import (
    BATTLE_IDS,
    EXAMPLES,
    JSON_PATH,
    ODD_TEXTS,
    ODD_VALUES,
    places,
    rolled_back,
)
from tests.battles.test_files import export, mission, on_map
from tests.roster.test_importing import FANGS
from tests.rulebooks.club import CLUB
from tests.troops import BOOK

SCRAPS = [
    *(text.encode() for text in ODD_TEXTS),
    *(bytes([byte]) for byte in b"\"'<>&[]{}(),;:=\\#*x\t\r\x1a\x7f\x81\xff"),
    *(rb"\ud800", rb"\u0000", b"&#0;", b"&#xD800;", b"\xed\xa0\x80", b"\xe2\x80\xa8", b"\xc2\x85"),
]


def with_spoiled_bytes(content, pick):
    for _ in range(pick.randint(1, 3)):
        at, elsewhere = pick.randrange(len(content) + 1), pick.randrange(len(content) + 1)
        moved = content[elsewhere : elsewhere + pick.randrange(200)]
        scrap = pick.choice([moved, pick.randbytes(1), *pick.choices(SCRAPS, k=3)])
        content = content[:at] + scrap + content[at + pick.choice([0, 0, 1, len(scrap), 40]) :]
    return content


def with_spoiled_value(content, pick):
    is_json = content.startswith(b"{")
    data = json.loads(content) if is_json else tomllib.loads(content.decode())
    (holder, key), (other, its_key) = pick.choices(list(places(data)), k=2)
    odd = ODD_VALUES if is_json else [date.min, *(v for v in ODD_VALUES if "None" not in repr(v))]
    if pick.random() < 0.15:
        del holder[key]
    elif pick.random() < 0.15:
        holder[key] = json.loads(json.dumps(other[its_key]))
    else:
        holder[key] = pick.choice(pick.choice([odd, odd, BATTLE_IDS]))
    return (json.dumps if is_json else tomli_w.dumps)(data).encode(errors="surrogatepass")


def spoiled(content, has_values):
    for seed in range(EXAMPLES):
        spoil = with_spoiled_value if has_values and seed % 2 else with_spoiled_bytes
        yield spoil(content, random.Random(seed))


def refusals(use, files):
    """How many were refused. Each of the others was read and stored."""
    refused = 0
    for content in files:
        with rolled_back():
            try:
                use(content)
            except Problem as problem:
                assert problem.message.encode()  # noqa: PT017 (some of them are sound)
                assert not re.search(JSON_PATH, re.sub("“.*”", "", problem.plain))  # noqa: PT017
                refused += 1
    return refused


@pytest.mark.parametrize("extension", FORMATS)
def test_a_troop(owner, extension):
    def use(content):
        troop = writer.create(owner.user, transfer.read(content).troop).troop
        assert FORMATS[extension].write(troop, BOOK)

    assert refusals(use, spoiled(FORMATS[extension].write(FANGS, BOOK), extension == "json"))


@pytest.mark.parametrize("extension", ["json", "toml"])
def test_a_rulebook(owner, extension):
    def use(content):
        book = rulebook_files.read(content)
        version = rulebook_writer.store(owner.user.pk, book)
        assert rulebook_files.read(rulebook_files.write(book, extension)) == book
        assert compare(usual_setup(book, version), book)

    assert refusals(use, spoiled(rulebook_files.write(CLUB, extension), True))


@pytest.mark.parametrize("game", [on_map, mission])
def test_a_battle(owner, game):
    def use(content):
        page = battle_files.restore(
            owner.user, battle_files.read(content)
        ).battle.get_absolute_url()
        for part in ("", "report/", "export/json"):
            assert owner.browser.get(page + part).status_code == 200

    assert owner.browser.get("/").status_code == 200
    assert refusals(use, spoiled(export(owner, game(owner)), True))


def test_the_labs_address():
    sound = QueryDict(to_query(usual_setup(BOOK, "starter"))[1:]).dict()
    names = [*sound, "vehicle", "cover", "loaded", "accuracy", "blast"]
    for seed in range(EXAMPLES * 5):
        pick = random.Random(seed)
        odd = {pick.choice(names): pick.choices([*ODD_TEXTS, "1", "apc"], k=pick.randint(1, 2))}
        with suppress(Problem):
            setup = from_query(QueryDict(urlencode(sound | odd, doseq=True)))
            assert compare(setup, BOOK)
