"""Battles that a release stored outlive new code. `keep_battles.py` made the folders."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from battles.engine import Backdated, Command, Event, Remark
from battles.games import GAMES
from core.shapes import options
from tests.hosting.clients import Guest
from tests.releases.keep_site import FOLDER, read
from tests.releases.test_releases import lost
from tests.rulebooks.club import upload
from tests.servers import ROOT, Server

SETS = sorted(FOLDER.glob("*-battles"))

NEW_RULES = {
    # An event of each game gains a field, which today's code fills in.
    "battles/monkeys/rules/events/fighting.py": (
        "    stunned: bool\n",
        "    stunned: bool\n    loud: bool = False\n",
    ),
    "battles/monkeys/rules/firing.py": (
        "stunned=outcome.stunned,",
        "stunned=outcome.stunned, loud=True,",
    ),
    "battles/elite/rules/events.py": (
        "    locked: bool = False\n",
        "    locked: bool = False\n    loud: bool = False\n",
    ),
    "battles/elite/rules/gear.py": ("else 1)", "else 1, loud=True)"),
    # Every wound roll is one better.
    "battles/monkeys/rules/shot.py": (
        "total = wound + case.margin",
        "total = wound + case.margin + 1",
    ),
}


def opened(folder):
    return SimpleNamespace(folder=folder, **json.loads(read(folder / "battles.json.gz")))


@pytest.fixture(params=SETS, ids=lambda folder: folder.name)
def kept(request):
    return opened(request.param)


def words(log, then):
    """But for the troop after a name that two squads share, which older logs did not have."""
    troops = "|".join(re.escape(side["name"]) for side in then["battle"]["state"].get("sides", []))
    return [[re.sub(rf" \(({troops})\)", "", line) for line in entry["text"]] for entry in log]


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


@pytest.mark.parametrize("key", GAMES)
def test_every_kind_of_command_and_event_has_a_kept_example(key):
    battles = [battle for folder in SETS for battle in opened(folder).battles.values()]
    entries = [e for battle in battles if battle["battle"]["game"] == key for e in battle["log"]]
    # Undo and redo are kept as their events, and the log's own events may be of any game.
    commands = [kind for kind in options(GAMES[key].commands) if issubclass(kind, Command)]
    remarks = {event["type"] for b in battles for e in b["log"] for event in e["events"]}
    remarks &= tags({*descendants(Remark), Backdated})
    given = {entry["command"]["type"] for entry in entries if entry["command"]}
    happened = {event["type"] for entry in entries for event in entry["events"]} | remarks
    assert (tags(commands) - given, tags(options(GAMES[key].events)) - happened) == (set(), set())


@pytest.mark.parametrize("key", GAMES)
def test_every_command_and_event_of_a_game_is_in_its_unions(key):
    """Or it could be stored and never read, and the type check would miss its narration."""
    own = [k for k in descendants(Command) | descendants(Event) if f".{key}." in k.__module__]
    listed = {*options(GAMES[key].commands), *options(GAMES[key].events)}
    assert {kind for kind in own if not kind.__subclasses__()} - listed == set()


def test_the_files_give_the_same_battles_and_the_same_words(kept, owner):
    for name, then in kept.battles.items():
        battle = upload(owner, read(kept.folder / f"{name}.json.gz"), "battles/import/").json()
        log = owner.get(f"battles/{battle['id']}/log/").json()["results"]
        assert list(lost(then["battle"]["state"], battle["state"])) == []
        assert list(lost(then["log"], log)) == []
        assert words(log, then) == words(then["log"], then)


def with_new_rules(folder):
    """A copy of the source, changed as a later release might change it."""
    for app in ROOT.iterdir():
        if app.name in ("static", "templates") or (app / "__init__.py").exists():
            shutil.copytree(app, folder / app.name, ignore=shutil.ignore_patterns("releases"))
    shutil.copy(ROOT / "manage.py", folder)
    for name, (old, new) in NEW_RULES.items():
        source = (folder / name).read_text()
        assert source.count(old) == 1, name
        (folder / name).write_text(source.replace(old, new))
    return folder


@pytest.mark.parametrize("rules", ["today's", "changed"])
@pytest.mark.thorough
def test_each_entry_flips_as_it_did_and_keeps_its_outcome(kept, rules, tmp_path):
    (tmp_path / "bandolier.sqlite3").write_bytes(read(kept.folder / "bandolier.sqlite3.gz"))
    source = with_new_rules(tmp_path / "source") if rules == "changed" else ROOT
    with Server(tmp_path, cwd=source) as server:
        host = Guest(server.ready().port, kept.token)
        for name, then in kept.battles.items():
            route, flips = f"battles/{then['battle']['id']}/", {}
            for entry in (entry for entry in then["log"] if entry["command"]):
                there, back = ("redo", "undo") if entry["undone"] else ("undo", "redo")
                answer = host.post(f"{route}commands/", type=there, seq=entry["seq"])
                is_computers = entry["seat"] in then["battle"]["state"].get("computers", ())
                refusal = f"nothing-to-{there}" if is_computers else "log-conflict"
                assert answer.status == 200 or answer.json["code"] == refusal
                flips[str(entry["seq"])] = answer.status == 200
                if answer.status == 200:
                    host.make(f"{route}commands/", type=back, seq=entry["seq"])
            assert flips == then["flips"], name
            assert list(lost(then["battle"]["state"], host.get(route)["state"])) == []
            log = host.listed(f"{route}log/")[: len(then["log"])]
            assert words(log, then) == words(then["log"], then)

        battle = host.make("battles/", game="monkeys", troops=["red-fangs", "canopy-guard"])
        route, dice = f"battles/{battle['id']}/", {"effect": [6], "wound": [2]}
        host.make(f"{route}commands/", type="start_turn")
        host.make(
            f"{route}commands/", type="attack", weapons=["a1s2p3w1"], target="b1s3", dice=dice
        )
        working = "2 + 2 − 2 + 1 = 3" if rules == "changed" else "2 + 2 − 2 = 2"
        assert f"wound {working})" in host.listed(f"{route}log/")[-1]["text"][1]
