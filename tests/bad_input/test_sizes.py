"""What is too big or too deep is refused for that, and in little memory."""

import json
import tracemalloc
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles import files as battle_files
from core.errors import Problem
from core.shapes import decode_json
from roster import transfer
from roster.formats import FORMATS
from rulebooks import files as rulebook_files
from tests.cast import Person, refusal
from tests.roster.test_importing import zipped
from tests.troops import BOOK, build, file, gun, platoon, primate, squad

MB = 2**20
ROSTER = '<roster gameSystemName="Monkeys With Guns"'
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def measured(work):
    """Its result or its refusal, and the most megabytes that it held."""
    tracemalloc.start()
    try:
        try:
            result = work()
        except Problem as problem:
            result = problem.message
        return result, tracemalloc.get_traced_memory()[1] / MB
    finally:
        tracemalloc.stop()


def lying(archive):
    """Its directory says that it holds 1,000 bytes."""
    size_at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:size_at] + (1000).to_bytes(4, "little") + archive[size_at + 4 :]


def packed(text):
    return zipped({"a.ros": text})


BOMBS = {
    "deep body": (decode_json, lambda: "[" * 2 * MB, "nested too deeply"),
    "deep troop": (transfer.read, lambda: '{"a":' * 400_000, "nested too deeply"),
    "deep rulebook": (rulebook_files.read, lambda: '{"a":' * 400_000, "nested too deeply"),
    "deep battle": (battle_files.read, lambda: '{"entries":' + "[" * MB, "nested too deeply"),
    "deep TOML": (rulebook_files.read, lambda: "a=" + "{a=" * 10_000, "nested too deeply"),
    "dotted TOML": (
        rulebook_files.read,
        lambda: "".join(f"k{n}" + '."a"' * 99 + "=1\n" for n in range(300)),
        "nested too deeply",
    ),
    "wide TOML": (
        rulebook_files.read,
        lambda: "".join(f"[k{n}]\n" for n in range(200_000)),
        "largest rulebook",
    ),
    "deep XML": (transfer.read, lambda: ROSTER + ">" + "<a>" * 600_000, "largest troop"),
    "XML attributes": (
        transfer.read,
        lambda: ROSTER + "".join(f' a{n}=""' for n in range(180_000)) + "/>",
        "largest troop",
    ),
    "XML entities": (
        transfer.read,
        lambda: f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]>{ROSTER}>&e9;</roster>',
        "document type",
    ),
    "outside entity": (
        transfer.read,
        lambda: f'<!DOCTYPE r [<!ENTITY e SYSTEM "missing.txt">]>{ROSTER}>&e;</roster>',
        "document type",
    ),
    "zip": (transfer.read, lambda: packed("<" * 21 * MB), "20 MB once unzipped"),
    "lying zip": (transfer.read, lambda: lying(packed("<" * 21 * MB)), "damaged"),
    "zipped JSON": (transfer.read, lambda: packed('{"abc<":[' + "{}," * MB + "0]}"), "2 MB"),
    "zipped blanks": (transfer.read, lambda: packed(f"{ROSTER}>{' ' * 3 * MB}🐒"), "largest troop"),
}


@pytest.mark.parametrize(("read", "make", "words"), BOMBS.values(), ids=BOMBS)
def test_a_bomb(db, read, make, words):
    content = made if isinstance(made := make(), bytes) else made.encode()
    message, megabytes = measured(lambda: read(content))
    assert words in message
    assert megabytes < 10


def test_a_roster_that_is_big_only_once_unzipped_is_read(db):
    guns = [gun("assault-rifle", "ap", "inc", "trc"), gun("pistol", "hp")]
    crowd = (primate("baboon", *guns, name=f"Señor {n}") for n in range(800))
    troop = build(file(platoon(squad(*crowd))))
    xml = FORMATS["ros"].write(troop, BOOK)
    assert len(xml) > 2 * MB
    assert [p.name for p in transfer.read(packed(xml)).troop.primates] == [
        p.name for p in troop.primates
    ]


@pytest.mark.parametrize("path", ["/troops/import/", "/api/v1/troops/import/"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: {"text": ["x"] * 1001},
        lambda: {"text": "x" * (2 * MB + 1)},
        lambda: {"file": [SimpleUploadedFile("a", b"x") for _ in range(101)]},
        lambda: {"file": SimpleUploadedFile("a", b"x" * (2 * MB + 1))},
    ],
    ids=["fields", "text", "files", "file"],
)
def test_a_form_with_too_much_in_it(owner, path, make):
    response = owner.browser.post(path, make())
    assert (response.status_code, "the limit is 2 MB" in response.text) == (413, True)


def test_an_address_with_too_many_fields(owner):
    assert refusal(owner.get("troops/?" + "q=&" * 1001)) == (413, "too-big")


def post(site, token, body, headers=()):
    """A body that comes in pieces is sent chunked, unless it is given a length."""
    connection = HTTPConnection(urlsplit(site).netloc, timeout=60)
    try:
        headers = {"Authorization": f"Bearer {token}", **dict(headers)}
        connection.request("POST", "/api/v1/tokens/", body, headers)
        response = connection.getresponse()
        return response.status, json.load(response)
    finally:
        connection.close()


def test_the_real_server_reads_a_chunked_body_but_no_further_than_the_limit(site):
    person = Person()
    assert post(site, person.token, [b'{"name":', b'"Chunky"}'])[0] == 201
    assert person.user.tokens.filter(name="Chunky").exists()
    flood = [b" " * (MB // 16)] * 16 * 50
    for headers in ({}, {"Content-Length": 50 * MB}):
        (status, problem), megabytes = measured(partial(post, site, person.token, flood, headers))
        assert (status, problem["code"]) == (413, "too-big")
        assert megabytes < 10
