"""Each piece of work, timed turn about with the floor so that a busy machine slows both."""

import re
import statistics
import time
from itertools import cycle
from urllib.parse import urljoin

from tests.bench.client import Client
from tests.bench.games import LOADS, Skirmish, in_the_jungle, motley

RUNS = 100


def timed(job):
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)


def measure(port, *works):
    """The median of each and then of the floor, in milliseconds. Getting a job is not timed."""
    client = Client(port)

    def floor():
        client.start_call("me/")
        client.finish()

    took, floors = [[] for _ in works], []
    jobs = [work(client) for work in works]
    for _ in range(RUNS):
        for times, source in zip(took, jobs, strict=True):
            job = next(source)
            floor()
            floors.append(timed(floor))
            times.append(timed(job))
            client.finish()
    return [*map(statistics.median, took), statistics.median(floors)]


def troop_page(client, platoons=1):
    page = client.api("troops/", motley(platoons))["page"]
    while True:
        yield lambda: client.page(page)


def unseen_troop_page(client, platoons=1):
    while True:
        page = client.api("troops/", motley(platoons))["page"]
        yield lambda page=page: client.page(page)


def ammo_change(client, platoons=1):
    """In the builder, with that primate's sheet open."""
    troop = client.api("troops/", motley(platoons))
    primates = [p for squad in troop["platoons"][0]["squads"] for p in squad["primates"]]
    for revision, primate in enumerate(cycle(primates), troop["revision"]):
        weapon, sheet = primate["weapons"][0], f"{troop['page']}?open={primate['id']}"
        weapon["ammo"] = LOADS[LOADS.index(weapon["ammo"]) - 1]
        edit = {"type": "set_ammo", "target": primate["id"], "ammo": weapon["ammo"]}
        client.page(sheet, **{"HX-Request": "true"})

        def change(sheet=sheet, edit=edit, revision=revision):
            client.start_tap(sheet, edit, expected_revision=revision)
            client.finish()

        yield change


def attacks(client, game):
    """Its attacks, which are the dearest commands. The others are played between them."""
    while True:
        if (command := game.next())["type"] == "attack":
            yield command
        else:
            client.api(game.route, command)


def command(client, platoons=1, played=0):
    game = Skirmish(client, platoons)
    for _ in range(played):
        client.api(game.route, game.next())
    for attack in attacks(client, game):
        yield lambda attack=attack: (client.start_call(game.route, attack), client.finish())


def tap(client, platoons=1, played=0):
    game = Skirmish(client, platoons)
    for _ in range(played):
        client.api(game.route, game.next())
    for attack in attacks(client, game):
        yield lambda attack=attack: (client.start_tap(game.page, attack), client.finish())


def move_on_a_map(client, platoons=1):
    """A double move into range, so that the screen has every squad's reach and odds."""
    battle = in_the_jungle(client, platoons)
    route, rows = f"battles/{battle['id']}/commands/", battle["state"]["map"]["rows"]
    move = {"type": "move", "toward": [len(rows[0]) // 2, len(rows) // 2], "double": True}
    for squad in ("a1s1", "a1s2", "a1s3"):
        client.api(route, move | {"squad": squad})
    while True:
        yield lambda: (client.start_tap(battle["page"], move | {"squad": "a1s4"}), client.finish())
        client.api(route, {"type": "undo"})


def tap_to_five(client, platoons=1):
    """The others are three more of the players' own devices and two spectators'."""
    game = Skirmish(client, platoons)
    watchers = [client] * 3 + [Client(client.port) for _ in range(2)]
    streams = [watcher.watch(game.battle) for watcher in watchers]

    def all_have(seq):
        for stream in streams:
            stream.wait_for(seq)

    for attack in attacks(client, game):
        all_have(game.seq - 1)
        yield lambda attack=attack: (client.start_tap(game.page, attack), all_have(game.seq))


def assets(client, page):
    """The compressed size of the CSS, JS and art that a page loads, its modules' imports too."""
    waiting = re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))["#]', client.page(page).decode())
    sizes = {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            text = client.page(path).decode()
            headers = dict(client.connection.headers)
            assert "immutable" in headers["cache-control"], path
            sizes[path] = len(client.connection.body)
            named = re.findall(r'(?:from |import |url\()"([^"]+\.(?:css|js|svg))"', text)
            waiting += [urljoin(path, name) for name in named]
    return sum(sizes.values())
