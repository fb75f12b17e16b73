"""An account is deleted while it and its opponent play, on two processes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from tests.hosting.clients import Guest
from tests.servers import PATIENCE, Server

pytestmark = pytest.mark.thorough

ROUNDS = 10


@pytest.fixture(params=["postgresql", "sqlite"])
def ports(request, data):
    options = {"BANDOLIER_RATE_LIMITS": "off"}
    if request.param == "postgresql":
        options["DATABASE_URL"] = request.getfixturevalue("cluster").new_database()
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(data, **options)) for _ in range(2)]
        yield [server.ready().port for server in servers]
        assert "Traceback" not in "".join(server.output for server in servers)


def race(pool, ports):
    leaver, rival = map(Guest, ports)
    elsewhere = Guest(ports[1], leaver.token)
    mission = leaver.make("battles/", game="elite", heroes=["Ana", "Bo"])
    for player, seat in ((leaver, "h1"), (rival, "h2")):
        player.make("battles/join/", code=mission["code"], seat=seat)
    campaign = rival.make("campaigns/", name="Banana War")
    you = leaver.make("campaigns/join/", invitation=campaign["invitation"])["you"]
    commands, orders = f"battles/{mission['id']}/commands/", f"campaigns/{campaign['id']}/orders/"
    edits = f"troops/{leaver.make('troops/', format=1, name='T', platoons=[])['id']}/edits/"

    def repeat(player, path, **body):
        return pool.submit(lambda: [player.post(path, f"k{n}", **body).status for n in range(4)])

    def until_gone(path, **body):
        statuses = []
        while not is_over.is_set():
            statuses.append(elsewhere.post(path, f"k{len(statuses)}", **body).status)
            is_playing.set()
        return statuses

    is_playing, is_over = Event(), Event()
    rivals = [
        repeat(rival, commands, type="wound", hero="h2"),
        repeat(
            Guest(ports[0], rival.token), orders, type="correct", member=you, amount=1, reason="A"
        ),
    ]
    own = [
        pool.submit(until_gone, commands, type="wound", hero="h1"),
        pool.submit(until_gone, orders, type="enroll", troop="red-fangs"),
        pool.submit(until_gone, edits, type="add_platoon", species="baboon"),
    ]
    assert is_playing.wait(PATIENCE)
    deleted = leaver.post("me/delete/", confirm=True)
    is_over.set()
    assert deleted.status == 204
    assert [job.result() for job in rivals] == [[200] * 4] * 2
    assert rival.get(f"battles/{mission['id']}/")["state"]["heroes"][1]["wounds"] == 4
    return [status for job in own for status in job.result()]


def test_deleting_an_account_in_the_middle_of_play(ports):
    with ThreadPoolExecutor(5) as pool:
        statuses = Counter(status for _ in range(ROUNDS) for status in race(pool, ports))
    assert set(statuses) <= {200, 401, 403, 404, 409}
    assert statuses[200]
