from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from core import locks

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has a queue.")


def write(begun):
    with locks.writers_turn():
        begun.set()


def test_a_writer_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(locks, "QUEUE_SECONDS", 60)
    begun = Event()
    with ThreadPoolExecutor() as pool, locks.writers_turn():
        pool.submit(write, begun)
        assert not begun.wait(0.1)
    assert begun.is_set()


def test_a_writer_that_has_waited_long_goes_on_and_leaves_the_turn_with_its_holder(monkeypatch):
    monkeypatch.setattr(locks, "QUEUE_SECONDS", 0.01)
    begun = Event()
    with ThreadPoolExecutor() as pool, locks.writers_turn():
        pool.submit(write, begun).result()
        assert begun.is_set()
        assert locks._sqlite_writer.locked()
    assert not locks._sqlite_writer.locked()
