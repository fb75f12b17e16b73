import logging
import os
import random
import socket
import threading
import time
from itertools import cycle

import pytest
import uvicorn
from django.db import connections
from hypothesis import HealthCheck, settings

from battles import writer
from battles.setup import Library
from hosting.management.commands.serve import SERVER_OPTIONS
from tests.cast import Person
from webhooks import transport

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "40")),
    suppress_health_check=[
        HealthCheck.too_slow,
        HealthCheck.function_scoped_fixture,
        HealthCheck.filter_too_much,
    ],
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """A test rolls the same in every run, so that no run fails it by luck."""
    pick = random.Random(request.node.name)
    monkeypatch.setattr(writer, "roll_die", lambda: pick.randint(1, 6))


@pytest.fixture(autouse=True)
def no_lookups(monkeypatch):
    """No webhook that a test makes up can reach anyone."""

    def resolve(host):
        raise socket.gaierror

    monkeypatch.setattr(transport, "resolve", resolve)


@pytest.fixture
def owner(db):
    return Person()


@pytest.fixture
def member(db):
    return Person()


@pytest.fixture
def stranger(db):
    return Person()


@pytest.fixture
def roll_off(monkeypatch):
    """Says which side wins it: the first, until this is called with `b`."""

    def won_by(side):
        def library(troop, rulebook, die):
            return Library(troop, rulebook, cycle([6, 1] if side == "a" else [1, 6]).__next__)

        monkeypatch.setattr(writer, "Library", library)

    won_by("a")
    return won_by


@pytest.fixture
def at_once(transactional_db):
    """Runs the jobs in threads that start together, and returns their results."""

    def run(*jobs):
        results, start = [None] * len(jobs), threading.Barrier(len(jobs))

        def work(index):
            start.wait()
            try:
                results[index] = jobs[index]()
            finally:
                connections.close_all()

        threads = [threading.Thread(target=work, args=[index]) for index in range(len(jobs))]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        return results

    return run


@pytest.fixture(scope="session")
def server(django_db_setup):
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config("config.asgi:application", **SERVER_OPTIONS)
    running = uvicorn.Server(config)
    thread = threading.Thread(target=running.run, args=[[listener]])
    thread.start()
    while thread.is_alive() and not running.started:
        time.sleep(0.01)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    running.should_exit = True
    thread.join()


@pytest.fixture
def site(server, transactional_db, caplog):
    """The address of the real application. An error that it logs fails the test."""
    yield server
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    # Playwright's own event loop complains of routes that an earlier test never answered.
    assert [error for error in errors if "/playwright/" not in error] == []
