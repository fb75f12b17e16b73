"""The workers that `serve` keeps, and tasks that were cut off."""

import os
import signal
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from core import tasks
from hosting.workers import Worker
from tests.hosting.clients import Guest
from tests.servers import Server, wait_until

WATCHED = {"game": "monkeys", "troops": ["ember-company", "the-swarm"]}
WATCHED["computer"] = {"a": "recruit", "b": "recruit"}


def workers_of(server):
    """Process ids, by queue."""
    threads = Path(f"/proc/{server.process.pid}/task").iterdir()
    children = (pid for thread in threads for pid in (thread / "children").read_text().split())
    commands = {int(pid): Path(f"/proc/{pid}/cmdline").read_text().split("\0") for pid in children}
    return {words[-3]: pid for pid, words in commands.items() if "worker" in words}


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.thorough
def test_a_game_outlasts_the_death_of_its_worker_and_of_its_server(data, database, request):
    settings = {"BANDOLIER_COMPUTER_PAUSE": "0.1"}
    if database == "postgresql":
        settings["DATABASE_URL"] = request.getfixturevalue("cluster").new_database()

    def plays_on(guest):
        seq = guest.get(route)["seq"]
        wait_until(lambda: guest.get(route)["seq"] >= seq + 3)

    with Server(data, tasks=True, **settings) as server:
        guest = Guest(server.ready().port)
        long = guest.make("simulations/", kind="balance", games=2000)
        route = f"battles/{guest.make('battles/', **WATCHED)['id']}/"
        plays_on(guest)
        os.kill(workers_of(server)["live"], signal.SIGKILL)
        plays_on(guest)
        orphans = workers_of(server).values()
        assert len(orphans) == 2
        server.process.kill()
        wait_until(lambda: all(map(has_ended, orphans)))

    with Server(data, tasks=True, **settings | {"BANDOLIER_COMPUTER_PAUSE": "0"}) as server:
        guest = Guest(server.ready().port, guest.token)
        played = guest.get(f"simulations/{long['id']}/")["played"]
        plays_on(guest)
        wait_until(lambda: guest.get(f"simulations/{long['id']}/")["played"] > played)
        last = workers_of(server).values()
        assert "Traceback" not in server.output
    assert all(map(has_ended, last))


@pytest.mark.parametrize("status", ["RUNNING", "FAILED"])
def test_a_task_that_was_cut_off_or_failed_is_tried_again_but_not_for_ever(
    transactional_db, owner, status
):
    route = f"battles/{owner.make('battles/', WATCHED)['id']}/"
    DBTaskResult.objects.update(status=status, started_at=timezone.now(), worker_ids=["x"])
    assert Worker("live").run_one()
    assert owner.get(route).json()["seq"] == 1
    attempts = ["x"] * tasks.MAX_ATTEMPTS
    DBTaskResult.objects.ready().update(
        status=status, started_at=timezone.now(), worker_ids=attempts
    )
    tasks.sweep("live", timedelta())
    assert not DBTaskResult.objects.exists()


def test_a_task_that_another_worker_has_in_hand_is_left_to_it(owner):
    owner.make("battles/", WATCHED)
    DBTaskResult.objects.update(status="RUNNING", started_at=timezone.now(), worker_ids=["x"])
    tasks.sweep("live", timedelta(seconds=30))
    assert DBTaskResult.objects.get().status == "RUNNING"
