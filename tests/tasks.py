"""Background tasks, in the test's own process."""

import threading
from contextlib import contextmanager

from django.db import connections
from django_tasks_db.models import DBTaskResult

from hosting.workers import QUEUES, Worker


def run_tasks(most=10_000):
    """Within the test's transaction, and so without a worker. Returns how many ran."""
    for done in range(most):
        if (waiting := DBTaskResult.objects.ready().first()) is None:
            return done
        DBTaskResult.objects.filter(pk=waiting.pk).delete()
        waiting.task.call(*waiting.args_kwargs["args"])
    return most


@contextmanager
def workers():
    stopping = threading.Event()

    def work(worker):
        while worker.run_one() or not stopping.wait(0.02):
            if stopping.is_set():
                break
        connections.close_all()

    threads = [threading.Thread(target=work, args=[Worker(queue)]) for queue in QUEUES]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
