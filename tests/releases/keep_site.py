"""Keeps what a release stores and exports, for every later one to open.

When a stored format changes, set BANDOLIER_DATA to an empty folder and keep the new release:

    manage.py migrate
    manage.py shell -c "from tests.releases.keep_site import keep; keep('VERSION')"

A folder that has been released is never changed.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from battles.elite.rules.setting_up import NewEliteGame
from battles.monkeys.rules.opening import NewMonkeysBattle
from tests.battles.moves import elite_move, monkeys_move, played
from tests.campaigns.club import Club, fight
from tests.cast import example
from tests.rulebooks.club import club_file, upload

FOLDER = Path(__file__).parent
RELEASES = sorted(path.parent for path in FOLDER.glob("*/answers.json.gz"))
TROOP_FORMATS, RULEBOOK_FORMATS = ("json", "txt", "csv", "rosz"), ("json", "toml")


def keep(version):
    settings.ALLOWED_HOSTS.append("testserver")
    settings.RATE_LIMITS = False
    (folder := FOLDER / version).mkdir()
    ana, routes = fill()

    exports = {f"troop.{kind}": f"{routes['troop']}export/{kind}" for kind in TROOP_FORMATS}
    exports |= {f"rulebook.{kind}": f"{routes['book']}export/{kind}" for kind in RULEBOOK_FORMATS}
    exports |= {f"{game}.json": f"{routes[game]}export/json" for game in ("monkeys", "elite")}
    for name, route in exports.items():
        write(folder / f"{name}.gz", fetch(ana, route).content)

    asked = [route for name, route in routes.items() if name != "book"]
    asked += [route for route in exports.values() if route.endswith("/json")]
    asked += ["me/", "loadouts/", "cards/"]
    asked += [ana.path + part for part in ("", "battles/", "ledger/", "service/", "activity/")]
    asked += [f"{routes['tournament']}{part}" for part in ("battles/", "webhooks/")]
    answers = {route: fetch(ana, route).json() for route in asked}
    kept = {"token": ana.token, "routes": routes, "answers": answers}
    write(folder / "answers.json.gz", json.dumps(kept).encode())

    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        write(folder / "bandolier.sqlite3.gz", database.serialize())
    call_command("backup", folder / "site.backup")


def fill():
    """A player who has something of everything, and the routes to it."""
    club = Club().start()
    ana, fixture = club.ana, club.meet()
    fight(club, fixture)
    ana.order("confirm_result", battle=fixture)
    club.olga.order("set_goal", goal={"last_turn": 6, "hexes": 9})
    ana.order("done")
    ana.make("loadouts/", {"name": "Light", "loadout": {"weapons": [{"weapon": "smg"}]}})
    ana.make("cards/", {"name": "Flamer"})

    book = upload(ana, club_file()).json()["id"]
    draft = ana.make(f"rulebooks/{book}/fork/")["id"]
    ana.make(f"rulebooks/drafts/{draft}/edits/", {"type": "rename", "name": "Next season"})
    troop = ana.troop(example("red-fangs") | {"rulebook": book, "notes": "Ñandú 🍌\n=1+1"})
    gunner = troop["platoons"][0]["squads"][1]["primates"][1]["id"]
    ana.edit(troop, "add_spare", target=gunner, ammo="glow")
    ana.edit(troop, "rename", target=gunner, name="Glimmer")

    monkeys = NewMonkeysBattle(["red-fangs", "canopy-guard"], map=True)
    elite = NewEliteGame(["Ana", "Bo"], "Pistol", (5, 5))
    return ana, {
        "book": f"rulebooks/{book}/",
        "draft": f"rulebooks/drafts/{draft}/",
        "troop": f"troops/{troop['id']}/",
        "tournament": tournament_of(ana),
        "monkeys": f"battles/{played(ana, monkeys, monkeys_move, 600)}/",
        "elite": f"battles/{played(ana, elite, elite_move, 600)}/",
    }


def tournament_of(ana):
    """In its second round. Its webhook comes last, so that no message waits to be sent."""
    made = ana.make("campaigns/", {"name": "Friday Open", "player": "Ana", "kind": "tournament"})
    route = f"campaigns/{made['id']}/"

    def order(type, **fields):
        ana.make(f"{route}orders/", {"type": type, **fields})

    order("enroll", troop="red-fangs")
    order("enter", names=["Bo", "Cy", "Di", "Eve"])
    order("next_turn", confirm=True)
    for game in fetch(ana, f"{route}battles/").json()["results"]:
        order("score", battle=game["id"], winner=game["members"][0])
    order("next_turn")
    order("set_clock", add=-20)
    ana.make(f"{route}webhooks/", {"url": "https://club.invalid/news"})
    return route


def fetch(person, route):
    response = person.get(route)
    assert response.status_code == 200, response.content
    return response


def write(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def read(path):
    return gzip.decompress(path.read_bytes())
