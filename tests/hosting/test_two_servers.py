"""Two real servers with a data folder each, on one PostgreSQL database."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from threading import Event

import pytest

from tests.hosting.clients import Guest, ask, send
from tests.hosting.postgres import query
from tests.servers import Server, wait_until

pytestmark = pytest.mark.thorough

# With no poll, only NOTIFY can tell one server of what the other wrote.
WITHOUT_POLLING = """
from unittest.mock import patch
from config.cli import main
with patch("core.streams.POLL_SECONDS", 1e6):
    main()
"""
LISTENERS = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND state = 'idle'"


@pytest.fixture(scope="module")
def url(cluster):
    return cluster.new_database()


@pytest.fixture(scope="module")
def servers(url, tmp_path_factory):
    """Three start at once on nothing: two share a folder, and all share the database."""
    shared, own = (tmp_path_factory.mktemp("data") for _ in range(2))
    options = {
        "entry": (sys.executable, "-c", WITHOUT_POLLING),
        "DATABASE_URL": url,
        "BANDOLIER_SECRET_KEY": "one key for all",
        "BANDOLIER_RATE_LIMITS": "off",
    }
    with ExitStack() as stack:
        servers = [
            stack.enter_context(Server(folder, gather=True, **options))
            for folder in (shared, own, shared)
        ]
        yield [server.ready() for server in servers]


class Player(Guest):
    def sit(self, battle):
        self.battle, self.heard, self.keys = f"battles/{battle}/", [], count()

    def listen(self):
        path = f"/api/v1/{self.battle}stream/?after={self.heard[-1] if self.heard else 0}"
        self.stream = send(self.port, "GET", path, None, self.headers)
        assert self.stream.status == 200

    def hear(self, seq):
        """False if the stream ends first."""
        pings = 0
        while seq not in self.heard:
            if not (line := self.stream.readline()):
                return False
            if line.startswith(b"data:"):
                self.heard.append(json.loads(line[5:])["seq"])
            pings += line.startswith(b":")
            assert pings < 4, "The stream is alive, but was never woken."
        return True

    def play(self, refused=lambda answer: None):
        """Tries until it is acknowledged, as a page does."""
        key = f"tap {next(self.keys)}"

        def acknowledged():
            answer = self.post(f"{self.battle}commands/", key, type="forbid_search")
            assert answer.status in (200, 503), answer.text
            return answer.json if answer.status == 200 else refused(answer)

        return wait_until(acknowledged)["seq"]


def test_servers_that_start_at_once_migrate_once_and_all_serve_their_files(servers, url):
    assert sum("a new site" in server.output for server in servers) == 1
    assert (
        query(url, "SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*) > 1") == []
    )
    for server in servers:
        files = re.findall(r'"(/static/[^"]+)"', ask(server.port, "GET", "/").text)
        assert {ask(server.port, "HEAD", file.partition("#")[0]).status for file in files} == {200}


def test_players_on_two_servers_hear_each_other_through_a_database_crash(servers, url, cluster):
    def rally():
        wait_until(lambda: len(query(url, LISTENERS)) == len(servers))
        for player in players * 3:
            seq = player.play()
            assert all(listener.hear(seq) for listener in players)

    def keep_playing(player):
        while not enough.is_set():
            played.append(player.play(lambda answer: refusals.append((player, answer))))

    ana, bo = players = [Player(server.port) for server in servers[:2]]
    battle = ana.make("battles/", game="elite", heroes=["Ana", "Bo"])
    bo.make("battles/join/", code=battle["code"], seat="h2")
    for player in players:
        player.sit(battle["id"])
        player.listen()
    rally()

    before, played, refusals, enough = ana.heard[-1], [], [], Event()
    with ThreadPoolExecutor() as pool:
        playing = [pool.submit(keep_playing, player) for player in players]
        try:
            wait_until(lambda: len(played) >= 10)
            cluster.crash()
            try:
                wait_until(lambda: {player for player, _ in refusals} == set(players))
            finally:
                cluster.start()
            wait_until(lambda: len(query(url, LISTENERS)) == len(servers))
        finally:
            enough.set()
    assert [job.result() for job in playing] == [None, None]
    assert {(a.status, a.json["code"]) for _, a in refusals} == {(503, "database-unavailable")}

    last = ana.play()
    assert last == before + len(played) + 1
    for player in players:
        while not player.hear(last):
            player.listen()
    rally()
    assert ana.heard == bo.heard == list(range(1, ana.get(ana.battle)["seq"] + 1))
    assert not any("Traceback" in server.output for server in servers)


def test_a_full_disk_under_postgresql_is_told_as_such(servers, url):
    guest = Guest(servers[0].port)
    query(
        url,
        """
        CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER fill BEFORE INSERT ON battles_entry EXECUTE FUNCTION fill();
        """,
    )
    answer = guest.post("battles/", game="monkeys")
    query(url, "DROP FUNCTION fill CASCADE")
    assert (answer.status, answer.json["code"]) == (503, "disk-full")
    assert "Nothing was saved" in answer.json["detail"]
    assert guest.listed("battles/") == []


def test_a_connection_lost_while_committing_is_not_called_unsaved(servers, url):
    guest = Guest(servers[0].port)
    query(
        url,
        """
        CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END';
        CREATE CONSTRAINT TRIGGER cut AFTER INSERT ON battles_entry INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION cut();
        """,
    )
    answer = guest.post("battles/", game="monkeys")
    query(url, "DROP FUNCTION cut CASCADE")
    assert (answer.status, answer.json["code"]) == (503, "database-unavailable")
    assert "may or may not have been saved" in answer.json["detail"]
