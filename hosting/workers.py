"""The processes that run background tasks, and how `serve` keeps them going."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from django.conf import settings
from django_tasks_db.management.commands import db_worker
from django_tasks_db.models import DBTaskResult

from core.ids import new_id
from core.tasks import sweep

QUEUES = ("live", "slow")
SWEEP_SECONDS = 5
LONGEST_TASK = {"live": timedelta(seconds=30), "slow": timedelta(minutes=5)}
RESTART_SECONDS = 1


class Worker:
    def __init__(self, queue: str) -> None:
        self._queue, self._id = queue, new_id()
        self._swept: float | None = None

    def run_one(self) -> bool:
        """Whether there was a task to run."""
        if self._swept is None or time.monotonic() - self._swept > SWEEP_SECONDS:
            # What is running as a worker starts was most likely cut off with the one before it.
            sweep(self._queue, timedelta() if self._swept is None else LONGEST_TASK[self._queue])
            self._swept = time.monotonic()
        # To claim a task takes SQLite's write lock, which an idle worker must leave alone.
        if not DBTaskResult.objects.ready().filter(queue_name=self._queue).exists():
            return False
        db_worker.Worker(
            queue_names=[self._queue],
            excluded_queue_names=[],
            backend_name="default",
            worker_id=self._id,
            batch=True,
            max_tasks=1,
            interval=0,
            startup_delay=False,
        ).run()
        return True


@contextmanager
def running_workers() -> Iterator[None]:
    """One for each queue, started again if it dies."""
    with ExitStack() as stack:
        for queue in QUEUES:
            stack.enter_context(_kept_running(queue))
        yield


@contextmanager
def _kept_running(queue: str) -> Iterator[None]:
    stopping = threading.Event()

    def keep_running() -> None:
        while not stopping.is_set():
            with _start(queue) as process:
                while not stopping.wait(RESTART_SECONDS) and process.poll() is None:
                    pass
                process.kill()

    keeper = threading.Thread(target=keep_running, name=f"{queue} worker", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _start(queue: str) -> subprocess.Popen[bytes]:
    """In a session of its own, so that Ctrl-C reaches only the server."""
    paths = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH", "")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "config", "worker", queue, "--child"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        stdin=subprocess.PIPE,
        start_new_session=True,
    )
