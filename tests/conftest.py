import os
import threading

import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

from tests.cast import Person

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "40")),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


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
