"""`make bench`: every target, against the real server. `ARGS=` picks some of the sections."""

import os
import resource
import statistics
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench import clubs, crowd, dear, odds, panning, selfplay, work  # noqa: E402
from tests.bench.client import Client  # noqa: E402
from tests.bench.games import Skirmish, motley  # noqa: E402
from tests.servers import Server  # noqa: E402

FLOORS = {
    "Troop page, 35 unlike primates": (work.troop_page, 10),
    "The same, never rendered before": (work.unseen_troop_page, 10),
    "An ammo change, with its fragments": (work.ammo_change, 4),
    "An attack, by the API": (work.command, 6),
    "An attack, by a page, with its screen": (work.tap, None),
    "From that tap to five other devices": (work.tap_to_five, 5),
    "A move on a map, with its screen": (work.move_on_a_map, None),
}
misses = []


def report(name, figure, unit, most=None, beside=""):
    is_missed = most is not None and figure > most
    misses.extend([name] * is_missed)
    target = "" if most is None else f"at most {most}{'  MISSED' * is_missed}"
    print(f"{name:<62}{figure:8.2f} {unit:<7}{beside:<34}{target}", flush=True)


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def requests(server):
    for name, (job, most) in FLOORS.items():
        took, floor = work.measure(server.port, job)
        report(name, took / floor, "floors", most, f"{took:.1f} ms, floor {floor:.2f} ms")
        small, big, _ = work.measure(server.port, job, partial(job, platoons=10))
        report("  at ten times the size", big / small, "times", 10, f"{big:.1f} ms")
        if job in (work.command, work.tap):
            early, late, _ = work.measure(server.port, job, partial(job, played=2000))
            report("  after 2,000 commands", late / early, "times", 1.2, f"{late:.1f} ms")


def sizes(server):
    client = Client(server.port)
    troop = client.api("troops/", motley(1))["page"]
    report("Troop page, 35 unlike primates", len(client.page(troop)) / 1000, "KB", 120)
    board = {"game": "elite", "heroes": ["Ana"], "board": [10, 8]}
    pages = {
        "the builder": troop,
        "a battle": Skirmish(client).page,
        "the guided battle": client.api("battles/", {"game": "monkeys", "lesson": True})["page"],
        "an ELITE game with a board": client.api("battles/", board)["page"],
        "a campaign": client.api("campaigns/", {"name": "Banana War"})["page"],
    }
    for name, page in pages.items():
        client.page(page)
        report(f"HTML of {name}, as sent", len(client.connection.body) / 1000, "KB")
        report(f"CSS, JS and art of {name}", work.assets(client, page) / 1000, "KB", 100)


def battlefield(server):
    for name, frames in panning.frames(server):
        slow = statistics.quantiles(frames, n=20)[-1]
        beside = f"median {statistics.median(frames):.1f}, slowest {max(frames):.0f}"
        report(f"A frame, panning {name}: 95th percentile", slow, "ms", 34, beside)


def streams(server):
    p95, lost = crowd.play(server.port)
    report("1,000 streams, 75 commands a second: 95th percentile", p95, "ms", 100)
    report("  peak memory", peak_megabytes(server), "MB", 250)
    report("  commands that a stream never heard of", lost, "", 0)


def computing(server):
    for name, job, runs, most in odds.cases():
        report(name, statistics.median(work.timed(job) for _ in range(runs)), "ms", most)


def computer(server):
    one, five = ([ms for seed in range(5) for ms in selfplay.turns(n, seed)] for n in (1, 5))
    median = statistics.median
    report(
        "A veteran's platoon, decided: the slowest turn",
        max(one),
        "ms",
        500,
        f"median {median(one):.0f} ms",
    )
    report(
        "  with five platoons a side",
        median(five) / median(one),
        "times",
        10,
        f"median {median(five):.0f} ms, slowest {max(five):.0f}",
    )
    report("100 games of self-play, on one core", selfplay.hundred_games(1), "s", 60)


def bystander(server):
    for name, each, wait in dear.waits(server.port, os.environ.get("ONLY", "")):
        beside = f"up to {each / 1000:.1f} s, {peak_megabytes(server):.0f} MB"
        report(f"Slowest tap beside: {name}", wait, "ms", 500, beside)
    report("  peak memory", peak_megabytes(server), "MB", 400)


def campaigns(server):
    for name, first, later in clubs.pages(server.port):
        report(
            f"{name} after 17 turns", later / first, "times", 2, f"{later:.1f} ms, from {first:.1f}"
        )


SECTIONS = {
    each.__name__: each
    for each in (requests, sizes, battlefield, streams, computing, computer, bystander, campaigns)
}

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
for section in sys.argv[1:] or SECTIONS:
    unlimited = {"BANDOLIER_RATE_LIMITS": "off", "BANDOLIER_GUEST_QUOTA_MB": "0"}
    tasks = section == "bystander"
    with TemporaryDirectory() as data, Server(data, tasks=tasks, **unlimited) as server:
        try:
            SECTIONS[section](server.ready())
        finally:
            print(server.output.partition("Open http")[2].partition("\n")[2][:3000], end="")
sys.exit(bool(misses))
