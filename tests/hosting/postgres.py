"""A throw-away PostgreSQL cluster, reached through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.needs import program

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)
        self._pg_ctl, self._numbers = program("pg_ctl", *debians), count()
        self.folder = tempfile.mkdtemp(prefix="bandolier-postgres.")
        if OWNER:
            shutil.chown(self.folder, OWNER)
        self._control("init", "-o", "-U bandolier -A trust -E UTF8 --no-locale --no-sync")

    def start(self):
        options = f"-c listen_addresses= -c unix_socket_directories={self.folder} -c fsync=off"
        self._control("start", "-l", f"{self.folder}/log", "-o", options)

    def crash(self):
        self._control("stop", "-m", "immediate")

    def new_database(self):
        name = f"site{next(self._numbers)}"
        query(self._url("postgres"), f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://bandolier@/{name}?host={self.folder}"

    def _control(self, *args):
        command = [self._pg_ctl, "--silent", "-D", self.folder, *args]
        env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        subprocess.run(command, check=True, user=OWNER, cwd="/", env=env)


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None
