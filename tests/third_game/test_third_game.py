"""A game that Bandolier has never heard of needs one line in INSTALLED_APPS."""

import json
from urllib.parse import urlencode

import pytest

from tests.hosting.clients import Guest, ask
from tests.servers import Server


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    settings = "tests.third_game.settings"
    with Server(tmp_path_factory.mktemp("site"), DJANGO_SETTINGS_MODULE=settings) as server:
        yield server.ready().port


def test_two_players_play_it_to_the_end_through_the_api(port):
    left, right = Guest(port), Guest(port)
    battle = left.make("battles/", game="bananas", bananas=5)
    route = f"battles/{battle['id']}/"
    right.make("battles/join/", code=battle["code"], seat="right", name="Bo")

    def offered(player):
        return [option["command"] for option in player.listed(f"{route}options/")]

    assert (offered(left), offered(right)) == ([{"type": "take"}, {"type": "take", "count": 2}], [])
    assert right.post(f"{route}commands/", type="take").status == 403
    left.make(f"{route}commands/", **offered(left)[0])
    left.make(f"{route}commands/", type="undo")
    for player in (left, right, left):
        battle = player.make(f"{route}commands/", **offered(player)[-1])

    assert (battle["status"], battle["verdict"], offered(right)) == ("finished", "left", [])
    assert right.get(f"{route}report/") == {"taken": {"left": 3, "right": 2}}
    assert [entry["text"][0] for entry in right.listed(f"{route}log/")] == [
        "There are 5 bananas.",
        "Bo takes Right.",
        "Left takes 1.",
        "Left undoes entry 2: Left takes 1.",
        "Left takes 2.",
        "Right takes 2.",
        "Left takes 1.",
    ]
    form = urlencode({"text": json.dumps(left.get(f"{route}export/json"))})
    headers = right.headers | {"Content-Type": "application/x-www-form-urlencoded"}
    copy = ask(port, "POST", "/api/v1/battles/import/", form, headers)
    assert copy.json["state"] == battle["state"]


def test_its_pages_and_routes_are_served(port):
    battle = Guest(port).make("battles/", game="bananas", visibility="link")
    assert "Left in the pile: 7" in ask(port, "GET", battle["page"]).text
    assert 'href="/bananas/"' in ask(port, "GET", "/battles/").text
    assert "Pile them up" in ask(port, "GET", "/bananas/").text


def test_the_schema_describes_it(port):
    schemas = ask(port, "GET", "/api/v1/schema/").json["components"]["schemas"]
    assert {"NewPile", "PileState", "Take", "Haul"} <= set(schemas)
