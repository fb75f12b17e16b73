"""The real `serve`, on an empty data folder, driven by the API manual's own curl commands."""

import json
import os
import re
import signal
import socket
import subprocess
from unittest.mock import MagicMock
from urllib.request import Request, urlopen

from django.core.management import call_command

from config import __version__
from hosting.management.commands import serve as command
from tests.servers import PATIENCE, ROOT, Server, complaint, manage, serving


def test_the_manuals_walkthrough_runs_and_its_games_survive_a_restart(tmp_path):
    manual = (ROOT / "docs" / "api.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
    with serving(tmp_path) as site:
        script = script.replace("http://127.0.0.1:8000", site) + 'echo "$TOKEN $BATTLE $GAME"'
        run = subprocess.run(["bash", "-euc", script], capture_output=True, text=True, check=True)
        with urlopen(site) as home:
            stylesheet = re.search(r"/static/bandolier\.\w+\.css", home.read().decode())[0]
        with urlopen(site + stylesheet) as styles:
            assert "immutable" in styles.headers["Cache-Control"]
    *answers, ids = run.stdout.splitlines()
    answers = [json.loads(answer) for answer in answers]
    assert [answer["code"] for answer in answers if "detail" in answer] == ["no-ammo"]
    assert (answers[0]["legal"], answers[0]["cost"]) == (True, 250)

    token, battle, game = ids.split()
    with serving(tmp_path) as site:

        def get(path):
            headers = {"Authorization": f"Bearer {token}"}
            with urlopen(Request(f"{site}/api/v1/battles/{path}/", headers=headers)) as response:
                return json.load(response)

        assert get(battle)["state"]["round"] == 4
        assert get(game)["state"]["heroes"][0]["weapons"][0]["tokens"] == 3
        told = " ".join(line for entry in get(f"{battle}/log")["results"] for line in entry["text"])
    for words in ("Tracers:", "at attack 3", "lays smoke", "cloud lifts", "1 stunned", "a spare"):
        assert words in told


def test_ctrl_c_ends_open_streams_and_so_the_server(tmp_path):
    def ask(path, body, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return urlopen(Request(f"{site}/api/v1/{path}", body, headers), timeout=60)

    with serving(tmp_path) as site:
        token = json.load(ask("guests/", b""))["token"]
        battle = json.load(ask("battles/", b'{"game": "monkeys"}', token))
        stream = ask(f"battles/{battle['id']}/stream/?after=0", None, token)
        assert stream.readline() == b"retry: 1000\n"
    assert stream.read() == b"id: 0\n\n"


def test_ctrl_c_does_not_wait_for_the_rest_of_a_request(tmp_path):
    with socket.socket() as stalled, Server(tmp_path) as server:
        stalled.connect(("127.0.0.1", server.ready().port))
        stalled.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nx")
        urlopen(f"{server.site}/healthz").close()
        server.process.send_signal(signal.SIGINT)
        server.process.wait(PATIENCE)
        assert "Traceback" not in server.output


def test_the_lan_address_is_printed_with_its_qr_code(db, settings, monkeypatch, capsys):
    settings.ALLOWED_HOSTS, settings.LAN_ADDRESS = [], ""
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(command, "lan_addresses", lambda: ["192.168.1.20"])
    for name in ("require_free_port", "prepare", "hold_server_lock", "uvicorn"):
        monkeypatch.setattr(command, name, MagicMock())
    call_command("serve", "--lan")
    printed = capsys.readouterr().out
    assert "scan this for http://192.168.1.20:8000/" in printed
    assert printed.count("█") > 100


def test_a_port_in_use_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "can't be used" in complaint(tmp_path, "serve", "--port", taken.getsockname()[1])


def test_the_version_is_bandoliers_own(tmp_path):
    assert manage(tmp_path, "--version") == f"{__version__}\n"


def test_an_unknown_host_is_logged_with_the_setting_that_allows_it(db, client, caplog):
    assert client.get("/", headers={"Host": "club.example"}).status_code == 400
    assert "add 'club.example' to BANDOLIER_HOSTS" in caplog.text
    assert "Traceback" not in caplog.text
