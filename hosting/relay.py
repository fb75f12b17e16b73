"""Passes wake-ups between the processes that share a PostgreSQL database.

One that is lost does no harm, since each process also polls.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import Error, connection

from core.ids import new_id

CHANNEL = "bandolier"
LISTEN = f"LISTEN {CHANNEL}"
RECONNECT_SECONDS = 1.0

logger = logging.getLogger("django.relay")


class Relay:
    def __init__(self, wake: Callable[[str], None]) -> None:
        self._wake, self._name = wake, new_id()
        threading.Thread(target=self._keep_listening, name="relay", daemon=True).start()

    def announce(self, topic: str, **kwargs: Any) -> None:
        """The change is already committed, so a failure here must not fail its request."""
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{self._name} {topic}"])

    def _keep_listening(self) -> None:
        while True:
            try:
                self._listen()
            except Exception:
                logger.exception("Listening for other processes failed.")
            time.sleep(RECONNECT_SECONDS)

    def _listen(self) -> None:
        import psycopg  # a machine that serves from SQLite may have no libpq

        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as listening:
            listening.execute(LISTEN)
            for notice in listening.notifies():
                sender, _, topic = notice.payload.partition(" ")
                if sender != self._name:
                    self._wake(topic)
