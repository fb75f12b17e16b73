import json
import random
from math import ceil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from hypothesis import settings

from battles.elite.rules.setting_up import NewEliteGame
from battles.monkeys.rules.opening import NewMonkeysBattle
from tests.battles.moves import elite_move, monkeys_move, played
from tests.cast import refusal
from tests.rulebooks.club import club_file, upload

PAGES = [
    "",
    "?squad=a1s2",
    "?unit=b1s4p2",
    "?attack=a1s2",
    "?attack=b1s2",
    "?morale=b1s2",
    "?points=1",
    "log/",
    "report/",
    "replay/?step=9",
]


def export(person, id):
    return person.get(f"battles/{id}/export/json").content


def bring(person, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    headers = {"Authorization": f"Bearer {person.token}"}
    file = {"file": SimpleUploadedFile("battle.json", content)}
    return Client().post("/api/v1/battles/import/", file, headers=headers)


def on_map(person):
    setup = NewMonkeysBattle(["red-fangs", "canopy-guard"], map=True)
    return played(person, setup, monkeys_move)


def mission(person):
    return played(person, NewEliteGame(["Ana", "Bo"], "Pistol", (5, 5)), elite_move)


@pytest.mark.parametrize("game", [on_map, mission])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_battle_comes_back_whole_and_can_be_played_on(owner, stranger, game, encoding):
    id = game(owner)
    content = export(owner, id)
    copy = bring(stranger, content.decode().replace("\n", "\r\n").encode(encoding)).json()
    original = owner.get(f"battles/{id}/").json()
    assert (copy["state"], copy["seq"]) == (original["state"], original["seq"])
    assert export(stranger, copy["id"]) == content
    assert stranger.play(copy, "undo")["state"] == owner.play(original, "undo")["state"]


def test_the_file_brings_its_rulebook_along(owner, stranger):
    version = upload(owner, club_file()).json()["id"]
    file = json.loads(export(owner, owner.battle(rulebook=version)["id"]))
    assert bring(stranger, file).json()["rulebook"] == version
    assert version in [book["id"] for book in stranger.get("rulebooks/").json()["results"]]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"entries"', '"platoons"', "not a battle's file"),
        ('"game":"monkeys"', '"game":"monkey"', "Did you mean “monkeys”?"),
        ('"turn_started"', '"turn_begun"', "at /entries/1/events/0/type"),
        ('"turn_started","platoon":"a1"', '"turn_started","platoon":"c1"', "Entry 1 doesn't fit"),
        ('"species":"lemur"', '"species":"sloth"', "There is no species “sloth”"),
        ('"undone","seq":1', '"undone","seq":7', "Entry 2 undoes or redoes no earlier command"),
        ('"short":', '"shortest":', "In its rulebook: Unknown field"),
        ("\n],", "\n,", "Line 7: This is not valid JSON"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause_and_nothing_is_saved(owner, old, new, words):
    battle = owner.battle()
    for type in ("start_turn", "undo", "redo"):
        owner.play(battle, type)
    response = bring(owner, export(owner, battle["id"]).decode().replace(old, new, 1).encode())
    assert refusal(response) == (400, "malformed")
    assert words in response.json()["detail"]
    assert len(owner.get("battles/").json()["results"]) == 1


def places(value):
    for key, item in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(item, list | dict):
            yield from places(item)


@pytest.mark.parametrize("seed", range(ceil(settings().max_examples / 40)))
@pytest.mark.parametrize("game", [on_map, mission])
def test_a_file_with_any_value_changed_is_refused_or_can_be_shown(owner, game, seed):
    content, pick = export(owner, game(owner)), random.Random(seed)
    odd = [None, "", "a1", "b", "a1s2p1", "b1s4v1", "x\0", 0, -1, 99, 10**12, [], [0, 0], True]
    for _ in range(25):
        file = json.loads(content)
        holder, key = pick.choice(
            list(places(pick.choice(file["entries"][:1] * 20 + file["entries"])))
        )
        holder[key] = pick.choice([v for v in odd if v is None or type(v) is type(holder[key])])
        response = bring(owner, file)
        assert response.status_code in (201, 400)
        for page in PAGES if response.status_code == 201 else []:
            assert owner.browser.get(response.json()["page"] + page).status_code == 200
