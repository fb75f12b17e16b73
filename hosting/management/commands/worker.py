import logging
import os
import sys
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import Error, connection

from battles.writer import battle_changed
from hosting import database_file
from hosting.relay import Relay
from hosting.workers import QUEUES, Worker

PEEK_SECONDS = 0.1
OUTAGE_SECONDS = 5
FIRST_TIDY_SECONDS, TIDY_SECONDS = 60, 24 * 60 * 60

logger = logging.getLogger("django.worker")


class Command(BaseCommand):
    help = "Runs background tasks. `serve` starts its own, and on PostgreSQL more can be added."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "queue", choices=QUEUES, help="`live` is the computer's turns, and `slow` the rest."
        )
        parser.add_argument("--child", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queue: str, child: bool, **options: Any) -> None:
        if child:
            threading.Thread(target=_exit_with_parent, daemon=True).start()
        if queue == "slow" and hasattr(os, "nice"):
            os.nice(10)
        if connection.vendor == "postgresql":
            battle_changed.connect(Relay(lambda topic: None).announce, weak=False)
        else:
            database_file.forbid_creating()
        worker, tidy_at = Worker(queue), time.monotonic() + FIRST_TIDY_SECONDS
        with suppress(KeyboardInterrupt):
            while True:
                try:
                    if queue == "slow" and time.monotonic() > tidy_at:
                        tidy_at += TIDY_SECONDS
                        call_command("tidy")
                    if not worker.run_one():
                        time.sleep(PEEK_SECONDS)
                except Error:
                    logger.exception("A worker can't use the database.")
                    connection.close()
                    time.sleep(OUTAGE_SECONDS)


def _exit_with_parent() -> None:
    """Its pipe closes however the parent ends. A task that is cut off is rolled back."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
