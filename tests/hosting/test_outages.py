import os
import re
import resource
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import pytest

from hosting.outages import outage_behind
from tests.hosting.clients import Guest, ask
from tests.hosting.postgres import query
from tests.needs import program
from tests.servers import MANAGE, Server, complaint, free_port

pytestmark = pytest.mark.thorough
# Under a limit on file size, Python would leave half a .pyc, and break every later import.
NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}


@contextmanager
def full_disk(server):
    """The server's log has room for a few lines, and no other file of its can grow."""
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, limits[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


def new_troop_in_a_browser(port):
    token = ask(port, "GET", "/account/sign-in/").headers["Set-Cookie"]
    token = re.match(r"csrftoken=(\w+)", token)[1]
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    return ask(port, "POST", "/troops/new/", urlencode({"csrfmiddlewaretoken": token}), headers)


def failure_to_serve(data, **options):
    return complaint(data, "serve", "--port", free_port(), **options)


def test_a_full_disk_refuses_changes_until_there_is_room(data):
    with Server(data, **NO_BYTECODE) as server:
        guest = Guest(server.ready().port)
        kept = guest.make("battles/", game="monkeys")["id"]
        with full_disk(server):
            answer, page = (
                guest.post("battles/", game="monkeys"),
                new_troop_in_a_browser(guest.port),
            )
            assert [battle["id"] for battle in guest.listed("battles/")] == [kept]
        assert (answer.status, answer.json["code"]) == (503, "disk-full")
        assert (page.status, page.headers["Content-Type"]) == (503, "text/html; charset=utf-8")
        assert all(
            "disk is full" in a.text and "Nothing was saved" in a.text for a in (answer, page)
        )
        guest.make("battles/", game="monkeys")
        assert len(guest.listed("battles/")) == 2
        assert "disk is full" in server.output
        assert "Traceback" not in server.output


def test_a_database_file_that_goes_missing_stops_the_site_and_is_rescued(data):
    file, aside = data / "bandolier.sqlite3", data / "aside"
    with Server(data) as server:
        guest = Guest(server.ready().port)
        guest.make("battles/", game="monkeys")
        file.rename(aside)
        assert ask(server.port, "GET", "/healthz").status == 503
        aside.rename(file)
        guest.make("battles/", game="monkeys")

        file.unlink()
        answer = guest.post("battles/", game="monkeys")
        assert (answer.status, answer.json["code"]) == (503, "database-unavailable")
        assert "Nothing was saved" in answer.json["detail"]
        assert f"copy of it is now at {data / 'bandolier.rescued'}" in server.output
    assert f"The database {file} is missing" in failure_to_serve(data)
    with closing(sqlite3.connect(data / "bandolier.rescued")) as rescued:
        assert rescued.execute("SELECT count(*) FROM battles_battle").fetchall() == [(2,)]


def test_sqlites_own_word_for_a_full_disk_is_an_outage_and_a_bad_query_is_not():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE bananas (ripeness)")
        with pytest.raises(sqlite3.OperationalError) as bug:
            database.execute("SELECT * FROM mangoes")
    assert (outage_behind(full.value).code, outage_behind(bug.value)) == ("disk-full", None)


def test_starting_on_a_full_disk(tmp_path):
    limited = [program("prlimit"), "--fsize=16384", *MANAGE]
    assert "disk is full" in failure_to_serve(tmp_path, entry=limited, **NO_BYTECODE)


def test_starting_with_a_database_that_cant_be_reached(tmp_path):
    said = failure_to_serve(tmp_path, DATABASE_URL=f"postgres://me@/site?host={tmp_path}")
    assert "The database is missing, or can't be reached" in said


def test_starting_with_a_file_that_is_no_database(tmp_path):
    (tmp_path / "bandolier.sqlite3").write_text("bananas " * 100)
    assert "file is not a database" in failure_to_serve(tmp_path)


def test_starting_with_a_malformed_database_url(tmp_path):
    said = failure_to_serve(tmp_path, DATABASE_URL="postgres//me:hunter2@localhost/site")
    assert "DATABASE_URL can't be read" in said
    assert "hunter2" not in said


def test_starting_with_a_data_folder_that_cant_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "can't be made" in failure_to_serve(tmp_path / "file" / "data")


def test_starting_with_a_data_folder_that_cant_be_written(tmp_path):
    tmp_path.chmod(0o500)
    humbled = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert "can't be written to" in failure_to_serve(tmp_path, entry=[*humbled, *MANAGE])


def test_a_command_before_there_is_a_site(tmp_path, cluster):
    for url in ("", cluster.new_database()):
        assert "There is no site here" in complaint(tmp_path, "invite", DATABASE_URL=url)


def test_starting_with_someone_elses_database(tmp_path, cluster):
    url = cluster.new_database()
    query(url, "CREATE USER visitor; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    said = failure_to_serve(tmp_path, DATABASE_URL=url.replace("bandolier@", "visitor@"))
    assert "must own the database" in said


def test_a_locked_database_says_that_it_is_busy(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with (
            closing(sqlite3.connect(tmp_path / "db", timeout=0)) as waiter,
            pytest.raises(sqlite3.Error) as caught,
        ):
            waiter.execute("BEGIN IMMEDIATE")
    outage = outage_behind(caught.value)
    assert (outage.code, outage.rolled_back) == ("database-busy", True)
