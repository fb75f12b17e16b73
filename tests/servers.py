"""The real `manage.py` and `serve`, each in a process of its own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANAGE = (sys.executable, "manage.py")
PATIENCE = 120
_SCRATCH = tempfile.TemporaryDirectory()
_GATHERED = Path(_SCRATCH.name, "static")


def start(data, *args, entry=MANAGE, cwd=ROOT, streams=None, **variables):
    """`variables` are added to an environment that has none of Bandolier's settings."""
    ours = ("DJANGO_", "DATABASE_URL", "BANDOLIER_", "PG")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return subprocess.Popen(
        [*entry, *map(str, args)],
        cwd=cwd,
        env=env | {"BANDOLIER_DATA": str(data)} | variables,
        text=True,
        **(streams or {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}),
    )


def finish(process):
    with process:
        try:
            return process.communicate(timeout=PATIENCE)[0]
        finally:
            process.kill()


def manage(data, *args, **options):
    output = finish(process := start(data, *args, **options))
    assert process.returncode == 0, output
    return output


def complaint(data, *args, **options):
    """What a command says as it fails, which must be no traceback."""
    output = finish(process := start(data, *args, **options))
    assert process.returncode == 1, output
    assert "Traceback" not in output, output
    return output


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """Starts at once. On leaving, it is stopped as by Ctrl-C.

    Unless it is to `gather` them itself, it is given the static files that an earlier one gathered.
    """

    def __init__(self, data, *args, tasks=False, gather=False, **options):
        self._static = None if gather or {"cwd", "entry"} & set(options) else Path(data, "static")
        if self._static and _GATHERED.exists() and not self._static.exists():
            shutil.copytree(_GATHERED, self._static)
        self.port, args = free_port(), args if tasks else [*args, "--no-tasks"]
        self.site = f"http://127.0.0.1:{self.port}"
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 (closed on leaving)
        streams = {"stdout": self._log, "stderr": self._log}
        self.process = start(data, "serve", "--port", self.port, *args, streams=streams, **options)

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def ready(self):
        wait_until(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        if self._static and (self._static / "gathered").exists() and not _GATHERED.exists():
            shutil.copytree(self._static, _GATHERED)
        return self

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with self._log, self.process:
            self.process.send_signal(signal.SIGINT)
            try:
                self.process.wait(PATIENCE)
            finally:
                self.process.kill()


@contextmanager
def serving(data, *args, **options):
    with Server(data, *args, **options) as server:
        yield server.ready().site
