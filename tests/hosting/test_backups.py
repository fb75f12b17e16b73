import gzip
import json
import shutil
import signal
import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from hosting.backups import file
from tests.hosting.clients import Guest, ask
from tests.hosting.populating import MOMENT
from tests.hosting.postgres import query
from tests.releases.keep_site import RELEASES
from tests.servers import PATIENCE, Server, complaint, manage

pytestmark = pytest.mark.thorough

KEPT = RELEASES[0] / "site.backup"
POPULATE = "from tests.hosting.populating import populate; populate()"
WRITING_MEANWHILE = """
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch
from hosting.backups import saving
from tests.cast import Person

def table(label, model, real=saving._table):
    if label == "accounts.user":
        ThreadPoolExecutor().submit(Person).result()
    return real(label, model)

with patch.object(saving, "_table", table):
    saving.back_up(saving.Path("{}"))
"""
LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("roster", "0001_initial")]
    operations = [migrations.RunSQL("UPDATE roster_troop SET name = 'Migrated'")]
"""


@pytest.fixture(scope="module")
def original(prepared, tmp_path_factory):
    folder = shutil.copytree(prepared, tmp_path_factory.mktemp("original") / "data")
    ways_in = manage(folder, "shell", "-v0", "-c", POPULATE, BANDOLIER_RATE_LIMITS="off")
    manage(folder, "backup", folder / "backup")
    return SimpleNamespace(folder=folder, backup=folder / "backup", **json.loads(ways_in))


def select(folder, sql):
    with closing(sqlite3.connect(folder / "bandolier.sqlite3")) as database:
        return database.execute(sql).fetchall()


def contents(folder):
    """Every row as SQLite has it, but for how JSON is spelled and what a restore makes anew."""

    def plain(column, value):
        is_json = column in json_columns and value is not None
        return json.dumps(json.loads(value), sort_keys=True) if is_json else value

    found = {}
    for table, sql in select(folder, "SELECT name, sql FROM sqlite_master WHERE type = 'table'"):
        if table not in ("django_migrations", "django_session", "sqlite_sequence"):
            columns = [row[1] for row in select(folder, f"PRAGMA table_info({table})")]
            json_columns = [column for column in columns if f'JSON_VALID("{column}")' in sql]
            rows = select(folder, f"SELECT * FROM {table} ORDER BY 1")
            found[table] = [{c: plain(c, v) for c, v in zip(columns, r, strict=True)} for r in rows]
    return found


def backed_up_while_a_guest_arrives(folder, path, **settings):
    manage(folder, "shell", "-c", WRITING_MEANWHILE.format(path), **settings)
    return path


def test_a_site_moves_to_postgresql_and_back_exactly(original, cluster, data, tmp_path):
    url, copy = cluster.new_database(), tmp_path / "copy"
    manage(data, "restore", original.backup, DATABASE_URL=url)
    assert query(url, "SELECT DISTINCT updated FROM roster_troop") == [(MOMENT,)]
    assert query(url, "SELECT max(amount) FROM campaigns_ledgerentry") == [
        (Decimal("12345678901.2345"),)
    ]
    backup = backed_up_while_a_guest_arrives(data, tmp_path / "backup", DATABASE_URL=url)
    assert query(url, "SELECT count(*) FROM accounts_user") == [(4,)]

    manage(copy, "restore", backup)
    assert contents(copy) == contents(original.folder)

    new_key = {"DATABASE_URL": url, "BANDOLIER_SECRET_KEY": "another key"}
    manage(data, "restore", backup, "--overwrite", **new_key)
    assert query(url, "SELECT count(*) FROM accounts_user") == [(3,)]
    with Server(data, **new_key) as server:
        cookie = {"Cookie": f"sessionid={original.session}"}
        assert ask(server.ready().port, "GET", "/api/v1/me/", None, cookie).status == 200
        # A new entry of the log takes its id from a sequence.
        assert Guest(server.port, original.token).post("battles/", game="monkeys").status == 201


def test_a_backup_on_sqlite_is_one_snapshot_and_holds_up_no_writer(original, data, tmp_path):
    shutil.copy(original.folder / "bandolier.sqlite3", data)
    backup = backed_up_while_a_guest_arrives(data, tmp_path / "backup")
    assert select(data, "SELECT count(*) FROM accounts_user") == [(4,)]
    assert backup.stat().st_mode & 0o777 == 0o600

    assert "add --overwrite" in complaint(data, "restore", backup)
    manage(data, "restore", backup, "--overwrite")
    assert contents(data) == contents(original.folder)


@pytest.mark.parametrize("is_sqlite", [True, False])
def test_a_site_that_is_being_served_is_not_restored(is_sqlite, cluster, data):
    settings = {} if is_sqlite else {"DATABASE_URL": cluster.new_database()}
    with Server(data, **settings) as server:
        Guest(server.ready().port)
        assert "Stop its servers" in complaint(data, "restore", KEPT, "--overwrite", **settings)


@pytest.mark.parametrize(
    ("stop", "workers"), [(signal.SIGINT, 1), (signal.SIGTERM, 1), (signal.SIGTERM, 2)]
)
def test_a_server_that_is_stopped_leaves_everything_in_one_file(stop, workers, data, tmp_path):
    with Server(data, "--workers", workers) as server:
        Guest(server.ready().port).make("battles/", game="monkeys")
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
    shutil.copy(data / "bandolier.sqlite3", tmp_path)
    assert select(tmp_path, "SELECT count(*) FROM battles_battle") == [(1,)]


def test_a_restore_that_fails_at_the_end_changes_nothing(original, data, tmp_path):
    shutil.copy(original.folder / "bandolier.sqlite3", data)
    before, broken = contents(data), tmp_path / "broken"
    text = gzip.decompress(original.backup.read_bytes())
    troop = before["roster_troop"][0]["id"].encode()
    broken.write_bytes(gzip.compress(text.replace(b'["' + troop, b'["lost')))
    assert "Nothing was changed" in complaint(data, "restore", broken, "--overwrite")
    assert contents(data) == before


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_kept_backup_opens_whole_in_a_later_release(release, tmp_path):
    """It fails if a released migration is edited, squashed or removed."""
    backup = release / "site.backup"
    (migrations := tmp_path / "later" / "migrations").mkdir(parents=True)
    (migrations / "__init__.py").touch()
    (migrations / "0001_rename.py").write_text(LATER_MIGRATION)
    (tmp_path / "later" / "settings.py").write_text(
        "from config.settings import *\nINSTALLED_APPS.append('later')"
    )
    later = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later.settings"}
    manage(tmp_path, "restore", backup, **later)
    assert select(tmp_path, "SELECT DISTINCT name FROM roster_troop") == [("Migrated",)]
    lines = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
    for table in (line for line in lines if isinstance(line, dict) and "model" in line):
        name = apps.get_model(table["model"])._meta.db_table
        assert len(select(tmp_path, f"SELECT 1 FROM {name}")) >= table["rows"]


def rewritten(old, new):
    return lambda content: gzip.compress(gzip.decompress(content).replace(old, new, 1))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content[: len(content) // 2], "cut short or damaged"),
        (lambda content: content[:-1], "cut short or damaged"),
        (lambda content: content[:-8] + bytes(8), "cut short or damaged"),
        (lambda content: b"", "not a Bandolier backup"),
        (lambda content: b"SQLite format 3", "not a Bandolier backup"),
        (lambda content: gzip.compress(b'{"format": 1}'), "not a Bandolier backup"),
        (rewritten(b'backup":1', b'backup":2'), "newer release"),
        (rewritten(b'"migrations":[', b'"migrations":[["roster","9999_x"],'), "newer release"),
    ],
)
def test_a_bad_file_is_refused_before_the_database_is_opened(spoil, message, tmp_path):
    (tmp_path / "bad").write_bytes(spoil(KEPT.read_bytes()))
    with pytest.raises(CommandError, match=message):
        call_command("restore", tmp_path / "bad")


def test_a_backup_that_fails_leaves_the_last_one_as_it_was(tmp_path):
    def lines():
        yield file.Version(1)
        raise OSError("No room")

    last = Path(shutil.copy(KEPT, tmp_path))
    with pytest.raises(OSError, match="No room"):
        file.write(last, lines())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [KEPT.read_bytes()]


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("Bananas")
    with pytest.raises(CommandError, match="not replaced"):
        file.write(tmp_path / "notes", [])
    assert (tmp_path / "notes").read_text() == "Bananas"
