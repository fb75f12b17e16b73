"""What each release stored and exported opens whole today. `keep_site.py` made the folders."""

import json
from types import SimpleNamespace

import pytest

from tests.hosting.clients import Guest, ask
from tests.releases.keep_site import RELEASES, RULEBOOK_FORMATS, TROOP_FORMATS, read
from tests.rulebooks.club import upload
from tests.servers import Server, manage

WORDING = {"message", "text", "warnings"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    folder = request.param
    kept = json.loads(read(folder / "answers.json.gz"))
    return SimpleNamespace(folder=folder, file=lambda name: read(folder / f"{name}.gz"), **kept)


def lost(then, now, path=""):
    """The places where `now` differs. It may have more fields, and other words."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - WORDING:
            yield from lost(then[key], now.get(key, ...), f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from lost(*pair, f"{path}/{index}")
    elif then != now:
        yield path


def bring(person, release, name, route):
    response = upload(person, release.file(name), f"{route}/import/")
    assert response.status_code in (200, 201), response.content
    return response.json()


def test_a_field_that_is_gone_or_changed_is_noticed():
    then = {"a": [1, {"b": None, "text": "Old"}], "c": [1], "d": 1}
    now = {"a": [1, {"text": "New", "new": 1}], "c": [1, 2], "d": 2}
    assert sorted(lost(then, now)) == ["/a/1/b", "/c", "/d"]


@pytest.mark.parametrize("source", ["database", pytest.param("backup", marks=pytest.mark.thorough)])
def test_a_site_answers_as_it_did_and_can_be_played_on(release, source, tmp_path):
    if source == "database":
        (tmp_path / "bandolier.sqlite3").write_bytes(release.file("bandolier.sqlite3"))
    else:
        manage(tmp_path, "restore", release.folder / "site.backup")
    with Server(tmp_path) as server:
        ana, routes = Guest(server.ready().port, release.token), release.routes
        today = {route: ana.get(route) for route in release.answers}
        assert list(lost(release.answers, today)) == []
        rows = {f"battles/{row['id']}/": row for row in ana.listed("battles/")}
        for route in (routes["monkeys"], routes["elite"]):
            assert list(lost(rows[route]["seats"], today[route]["seats"])) == []
            assert rows[route]["stage"] == f"Round {today[route]['state']['round']}"

        assert "Glimmer" not in json.dumps(ana.make(f"{routes['troop']}edits/", type="undo"))
        assert "Next season" not in json.dumps(ana.make(f"{routes['draft']}edits/", type="undo"))
        for game in ("monkeys", "elite"):
            before, commands = today[routes[game]], f"{routes[game]}commands/"
            assert ana.make(commands, type="undo")["state"] != before["state"]
            assert ana.make(commands, type="redo")["state"] == before["state"]
            assert ana.listed(f"{routes[game]}log/")[-1]["seq"] == before["seq"] + 2
            ask(ana.port, "PATCH", f"/api/v1/{routes[game]}", '{"visibility":"link"}', ana.headers)
            for page in ("", "report/", "replay/"):
                assert ask(ana.port, "GET", before["page"] + page).status == 200


@pytest.mark.parametrize("kind", RULEBOOK_FORMATS)
def test_a_rulebook_keeps_its_figures_and_its_id(release, kind, owner):
    route = f"rulebooks/{bring(owner, release, f'rulebook.{kind}', 'rulebooks')['id']}/"
    assert route == release.routes["book"]
    then = json.loads(release.file("rulebook.json"))
    assert list(lost(then, owner.get(f"{route}export/json").json())) == []


@pytest.mark.parametrize("kind", TROOP_FORMATS)
def test_a_troop_file_gives_the_same_troop_at_the_same_price(release, kind, owner):
    bring(owner, release, "rulebook.json", "rulebooks")
    troop = bring(owner, release, f"troop.{kind}", "troops")
    assert troop["cost"] == release.answers[release.routes["troop"]]["cost"]
    then = json.loads(release.file("troop.json"))
    assert list(lost(then, owner.get(f"troops/{troop['id']}/export/json").json())) == []


@pytest.mark.parametrize("game", ["monkeys", "elite"])
def test_a_log_replays_to_the_same_state(release, game, owner):
    battle, then = bring(owner, release, f"{game}.json", "battles"), release.routes[game]
    assert list(lost(release.answers[then]["state"], battle["state"])) == []
    exported = owner.get(f"battles/{battle['id']}/export/json").json()
    assert list(lost(json.loads(release.file(f"{game}.json")), exported)) == []
