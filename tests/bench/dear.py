"""One client repeats a route's dearest request, eight at a time, while another player taps."""

import json
import socket
import threading
import time
from contextlib import suppress
from copy import copy
from itertools import count, pairwise

from tests.bench.client import Client
from tests.bench.clubs import League
from tests.bench.games import Skirmish, motley
from tests.bench.work import timed
from tests.rulebooks.club import GLOW, club_file
from tests.troops import file, gun, platoon, primate, squad

AT_ONCE, SECONDS = 8, 3


def fifty_platoons(*members, **fields):
    return file(*[platoon(*[squad(*members)] * 10)] * 50, budget=1_000_000, **fields)


MOST_GEAR = fifty_platoons(primate("baboon", gun("smg", "ap", *["hp"] * 8), count=5))
MOST_NOTES = file(*[platoon(squad(primate(count=50, notes="n" * 5000)))] * 50)


def call(path, body=None):
    return lambda client: client.start_call(path, body)


def upload(path, content):
    return lambda client: client.start_upload(path, content)


def done(client, request):
    client.reconnect()
    request(client)
    return client.finish()


def wild_rulebook(client):
    book = club_file()
    book["battle"]["board"], book["weapons"]["smg"]["rof"] = [150, 150], 20
    book["ammo"] |= {f"a{n}": GLOW | {"name": f"A{n}"} for n in range(100 - len(book["ammo"]))}
    return json.loads(done(client, upload("rulebooks/import/", json.dumps(book).encode())))["id"]


def troops(client):
    yield "saving a troop of 25,000 items", call("troops/", MOST_GEAR)
    gear, notes = (client.api("troops/", each) for each in (MOST_GEAR, MOST_NOTES))
    yield "copying 12 MB of notes", call(f"troops/{notes['id']}/copy/", {})
    for what, troop in (("25,000 items", gear), ("12 MB of notes", notes)):
        names, route = count(), f"troops/{troop['id']}/edits/"
        yield (
            f"renaming a troop of {what}",
            lambda c: c.start_call(route, {"type": "describe_troop", "name": f"T{next(names)}"}),  # noqa: B023
        )
    yield "the page of the biggest troop", lambda c: c.start_page(gear["page"])
    yield "exporting it for BattleScribe", call(f"troops/{gear['id']}/export/rosz")
    text = bytes(done(client, call(f"troops/{gear['id']}/export/rosz")))
    yield "importing that", upload("troops/import/", text)
    yield "a list of such troops", call("troops/")
    league = League(client.port, 2, client, total=1_000_000)
    yield "enrolling one", call(f"{league.route}orders/", {"type": "enroll", "troop": gear["id"]})
    yield "exporting their account", call("me/export/")


def odds(client):
    query = "count=30&species=baboon&weapon=smg&targets=30&target=lemur&blast=30"
    address = f"/lab/?rulebook={wild_rulebook(client)}&{query}"
    yield "the lab with 100 ammo types", lambda c: c.connection.send("GET", address, {})
    troop = client.api("troops/", motley(17))["id"]
    yield "advice for 600 primates", call(f"troops/{troop}/advice/", {"enemy": troop})
    body = {"username": "nobody", "password": "wrong"}
    yield "signing in", call("sign-in/", body)


def battles(client):
    book = wild_rulebook(client)
    army = client.api("troops/", MOST_GEAR | {"rulebook": book})["id"]
    setup = {"game": "monkeys", "troops": [army, army], "map": True}
    yield "deploying 50 platoons a side", call("battles/", setup)
    route = f"battles/{client.api('battles/', setup)['id']}/"
    client.api(f"{route}commands/", {"type": "start_turn", "platoon": "a1"})
    mark = {"type": "set_actions", "squad": "a1s1", "left": 1}
    yield "a command in that battle", call(f"{route}commands/", mark)
    yield "its options", call(f"{route}options/")
    yield "its screen", lambda c: c.start_page(f"/{route}")
    march = {"type": "move", "squad": "a1s1", "toward": [75, 75], "double": True}
    yield "weighing a move there", call(f"{route}measure/", march)
    content = bytes(done(client, call(f"{route}export/json")))
    yield "importing it", upload("battles/import/", content)

    crowd = file(platoon(squad(primate(count=500))), rulebook=book)
    setup["troops"] = [client.api("troops/", crowd)["id"]] * 2
    commands = f"battles/{client.api('battles/', setup)['id']}/commands/"
    walls = [[x, y] for y in range(20, 130, 2) for x in range(150) if x != 149 * (y % 4 // 2)]
    for start, end in pairwise([0, 5000, len(walls)]):
        client.api(commands, {"type": "paint", "terrain": "blocking", "squares": walls[start:end]})
    client.api(commands, {"type": "start_turn", "platoon": "a1"})
    to = {f"a1s1p{n + 1}": [n % 150, n // 150] for n in range(500)}
    move = {"type": "move", "squad": "a1s1", "to": to}
    yield "measuring 500 through a maze", call(commands.replace("commands", "measure"), move)
    ends = count()
    yield (
        "moving them",
        lambda c: c.start_call(commands, move | {"overrule": True, "to": across(to, next(ends))}),
    )

    game = Skirmish(client)
    first = client.api(game.route, {"type": "set_tracer", "unit": "a1s4p1"})["seq"]
    for _ in range(2000):
        client.api(game.route, game.next())
    flips = count()
    yield (
        "undoing the first of 2,000 entries",
        lambda c: c.start_call(
            game.route, {"type": ("undo", "redo")[next(flips) % 2], "seq": first}
        ),
    )
    content = bytes(done(client, call(game.route.replace("commands/", "export/json"))))
    yield "importing those", upload("battles/import/", content)


def across(to, times):
    return {id: [x, 149 - y if times % 2 else y] for id, (x, y) in to.items()}


def computer(client):
    army = client.api("troops/", motley(8) | {"rulebook": "latest"})["id"]
    setup = {"game": "monkeys", "troops": [army, army], "map": True, "battlefield": "ruins"}
    route = f"battles/{client.api('battles/', setup)['id']}/"
    client.api(f"{route}commands/", client.api(f"{route}hint/")["command"])
    yield "a hint with 280 a side", call(f"{route}hint/")
    yield "self-play", call("simulations/", {"kind": "balance", "games": 2000})
    both = {"computer": {"a": "veteran", "b": "veteran"}}
    yield "the computer in ten such battles, too", call("battles/", setup | both)


def campaigns(client):
    league = League(client.port, 60, client)
    for type in ("pair_all", "next_turn"):
        order = {"type": type, "confirm": True}
        yield f"{type} for 60", call(f"{league.route}orders/", order)


def wars(client):
    """A campaign's battle between the biggest troops. What can be done once is then refused."""
    league = League(client.port, 2, client, total=1_000_000, recruits=None)
    orders = f"{league.route}orders/"
    for player in league.players:
        player.reconnect()
        player.api(orders, {"type": "enroll", "troop": player.api("troops/", MOST_GEAR)["id"]})
    client.reconnect()
    sides = [member["troops"][-1] for member in client.api(league.route)["members"]]
    names, edits = count(), f"troops/{sides[0]['troop']}/edits/"
    yield (
        "renaming the biggest troop in a campaign",
        lambda c: c.start_call(edits, {"type": "describe_troop", "name": f"T{next(names)}"}),
    )
    league.order("pair", first=sides[0]["id"], second=sides[1]["id"])
    battle, result = {"battle": client.api(f"{league.route}battles/")["results"][0]["id"]}, {}
    yield "starting its battle", call(orders, battle | {"type": "start_battle", "map": True})
    for side, troop in zip(("first", "second"), sides, strict=True):
        squads = (
            s for p in client.api(f"troops/{troop['troop']}/")["platoons"] for s in p["squads"]
        )
        result[side] = {
            "losses": [{"unit": s["primates"][0]["id"], "killed": True} for s in squads]
        }
    yield "reporting 1,000 dead", call(orders, battle | {"type": "report_result", "result": result})
    for verb in ("confirm", "reverse"):
        yield f"{verb}_result of that", call(orders, battle | {"type": f"{verb}_result"})


def leaving(client):
    doomed = Client(client.port)
    for _ in range(12):
        army = doomed.api("troops/", MOST_GEAR)["id"]
    doomed.api("battles/", {"game": "monkeys", "troops": [army, army]})

    def delete(own):
        headers = {"Authorization": f"Bearer {doomed.token}"}
        own.connection.send("POST", "/api/v1/me/delete/", headers, b'{"confirm": true}')

    yield "deleting a guest who has filled their quota", delete


def waits(port, only):
    """For each: its name, its longest time, and the bystander's slowest tap, in milliseconds."""
    for group in (troops, odds, battles, campaigns, wars, leaving, computer):
        if not only or group.__name__ in only:
            for name, request in group(client := Client(port)):
                yield name, *beside(client, request)
                client.reconnect()


def beside(client, request):
    bystander, answered, copies = Client(client.port), [time.perf_counter()], []
    game, threads = Skirmish(bystander), []

    def repeat(own):
        with suppress(OSError):
            while True:
                request(own)
                own.connection.answer(worst=409)
                answered.append(time.perf_counter())

    for _ in range(AT_ONCE):
        copies.append(own := copy(client))
        own.reconnect()
        threads.append(threading.Thread(target=repeat, args=[own], daemon=True))
        threads[-1].start()
    taps = []
    while time.perf_counter() - answered[0] < SECONDS or len(answered) < 3:
        assert all(thread.is_alive() for thread in threads), "One of its requests failed."
        taps.append(
            timed(lambda: (bystander.start_tap(game.page, game.next()), bystander.finish()))
        )
        time.sleep(0.05)
    for own in copies:
        own.connection.socket.shutdown(socket.SHUT_RDWR)
    # These wait behind whatever of its own is still running.
    done(client, call("me/"))
    done(client, lambda c: c.start_page("/robots.txt"))
    done(client, lambda c: c.connection.send("GET", "/robots.txt", {}))
    return 1000 * max(b - a for a, b in pairwise(answered)), max(taps)
