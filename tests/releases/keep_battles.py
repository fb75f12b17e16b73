"""Keeps the battles of `scripts.py` as a release stores, exports and judges them.

When a command or an event is added, set BANDOLIER_DATA to an empty folder and keep a new set:

    manage.py migrate
    manage.py shell -c "from tests.releases.keep_battles import keep; keep('VERSION', 'SCRIPT')"

A folder that has been released is never changed.
"""

import json
import random
import sqlite3
from contextlib import closing
from unittest.mock import patch

from django.conf import settings
from django.db import transaction

from battles import writer
from tests.cast import Person
from tests.releases.keep_site import FOLDER, fetch, write
from tests.releases.scripts import SCRIPTS
from tests.tasks import run_tasks


def keep(version, *names):
    settings.ALLOWED_HOSTS.append("testserver")
    settings.RATE_LIMITS, settings.COMPUTER_PAUSE = False, 0
    (folder := FOLDER / f"{version}-battles").mkdir()
    host, guest, pick, kept = Person(), Person(), random.Random(5), {}
    for script in (script for script in SCRIPTS if script.__name__ in names):
        with patch.object(writer, "roll_die", lambda: pick.randint(1, 6)):
            battle, commands = script(host, guest)
            for type, fields in commands:
                host.play(battle, type, **fields)
                run_tasks()
        route = f"battles/{battle['id']}/"
        write(folder / f"{script.__name__}.json.gz", fetch(host, f"{route}export/json").content)
        log = fetch(host, f"{route}log/").json()["results"]
        kept[script.__name__] = {
            "battle": fetch(host, route).json(),
            "log": log,
            "flips": {
                entry["seq"]: flips(host, battle, entry) for entry in log if entry["command"]
            },
        }
    write(folder / "battles.json.gz", json.dumps({"token": host.token, "battles": kept}).encode())
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        write(folder / "bandolier.sqlite3.gz", database.serialize())


def flips(person, battle, entry):
    """Whether the entry can be undone, or redone if it is undone."""
    with transaction.atomic():
        response = person.command(battle, "redo" if entry["undone"] else "undo", seq=entry["seq"])
        transaction.set_rollback(True)
    assert response.status_code in (200, 409), response.content
    return response.status_code == 200
