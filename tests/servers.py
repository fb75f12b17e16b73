"""The real `serve`, in a process of its own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.needs import program

ROOT = Path(__file__).parents[1]


def serve(data, port):
    unset = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    return subprocess.Popen(
        [sys.executable, ROOT / "manage.py", "serve", "--port", str(port)],
        env=env | {"BANDOLIER_DATA": str(data)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@contextmanager
def serving(data):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    with serve(data, port) as server:
        try:
            patience = ["--retry", "60", "--retry-delay", "1", "--retry-connrefused"]
            subprocess.run([program("curl"), "-fs", *patience, f"{site}/healthz"], check=True)
            yield site
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(60)
            finally:
                server.kill()
