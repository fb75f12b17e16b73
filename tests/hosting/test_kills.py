"""The real server on SQLite, killed again and again as three players write."""

import json
import os
import random
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from subprocess import PIPE

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.cast import example
from tests.hosting.clients import CUT_OFF, Guest, ask
from tests.servers import free_port, is_listening, start, wait_until

KILLS = int(os.environ.get("KILLS", "21"))


class Writer:
    """Every other change has an idempotency key, and is sent again if its answer is lost.

    The rest have none, since a key's own transaction would hide the lack of one in a writer.
    """

    def __init__(self, guest, path, change):
        self.guest, self.path, self.change = guest, path, change
        self.answers, self.in_doubt, self._numbers, self._again = {}, 0, count(), None

    def write(self):
        number, self._again = self._again or next(self._numbers), None
        key = f"change {number}" if number % 2 else None
        try:
            answer = self.guest.post(self.path, key, **self.change(number))
        except CUT_OFF as error:
            if key:
                self._again = number
            elif not isinstance(error, ConnectionRefusedError):
                self.in_doubt += 1
            return False
        assert answer.status == 200, answer.text
        self.answers[number] = answer.json
        return True

    def write_until_cut_off(self):
        while self.write():
            pass

    def accounts_for(self, changes):
        return len(self.answers) <= changes <= len(self.answers) + self.in_doubt


@contextmanager
def doomed_server(parent, port):
    print(port, file=parent.stdin, flush=True)
    pid = int(parent.stdout.readline())
    try:
        wait_until(lambda: is_listening(port))
        yield
    finally:
        os.kill(pid, signal.SIGKILL)
        assert int(parent.stdout.readline()) == -signal.SIGKILL


def troop_writer(guest, campaign):
    """An edit to an enrolled troop writes primates, an undo step and a line of the ledger."""
    orders = f"campaigns/{campaign['id']}/orders/"
    guest.make(orders, type="correct", member=campaign["you"], amount=1_000_000, reason="Funds")
    own = guest.make("troops/", **example("red-fangs"))
    guest.make(orders, type="enroll", troop=own["id"])
    (enrolled,) = guest.get(f"campaigns/{campaign['id']}/")["members"][0]["troops"]
    troop = guest.get(f"campaigns/{campaign['id']}/troops/{enrolled['id']}/")["troop"]
    recruit = {"type": "add_primates", "target": troop["platoons"][0]["squads"][1]["id"]}
    return troop, Writer(guest, f"troops/{troop['id']}/edits/", lambda number: recruit)


def primates(troop):
    return {primate["id"] for primate in troop["platoons"][0]["squads"][1]["primates"]}


def replayed(guest, battle):
    """An import builds its state from the log alone."""
    file = SimpleUploadedFile("battle.json", json.dumps(guest.get(f"{battle}export/json")).encode())
    body = encode_multipart(BOUNDARY, {"file": file})
    headers = guest.headers | {"Content-Type": MULTIPART_CONTENT}
    return ask(guest.port, "POST", "/api/v1/battles/import/", body, headers).json["state"]


@pytest.mark.thorough
def test_no_acknowledged_change_is_lost_and_none_is_half_made(data):
    port, pick = free_port(), random.Random(0)
    parent = start(
        data,
        entry=(sys.executable, "-m", "tests.hosting.forking"),
        streams={"stdin": PIPE, "stdout": PIPE},
        BANDOLIER_RATE_LIMITS="off",
    )
    with parent, ThreadPoolExecutor() as pool:
        with doomed_server(parent, port):
            guest = Guest(port)
            campaign = guest.make("campaigns/", name="Banana War")
            home = f"campaigns/{campaign['id']}/"
            first, edits = troop_writer(guest, campaign)
            troops = ["red-fangs", "canopy-guard"]
            battle = f"battles/{guest.make('battles/', game='monkeys', troops=troops)['id']}/"
            opening = guest.make(f"{battle}commands/", type="start_turn")["seq"]
        turn = {"type": "end_turn", "start_next": True}
        gift = {"type": "correct", "member": campaign["you"], "amount": 1}
        commands = Writer(guest, f"{battle}commands/", lambda number: turn)
        orders = Writer(guest, f"{home}orders/", lambda number: gift | {"reason": f"Gift {number}"})
        writers = [edits, commands, orders]

        for kill in range(KILLS):
            with doomed_server(parent, port):
                answers = writers[kill % 3].answers
                had, load = len(answers), [pool.submit(w.write_until_cut_off) for w in writers]
                wait_until(lambda: len(answers) > had or any(job.done() for job in load))  # noqa: B023
                time.sleep(pick.uniform(0, 0.05))
            for job in load:
                job.result()

        with doomed_server(parent, port):
            assert all(writer.write() for writer in writers)
            troop, game = guest.get(f"troops/{first['id']}/"), guest.get(battle)
            assert replayed(guest, battle) == game["state"]
            log, ledger = guest.listed(f"{battle}log/"), guest.listed(f"{home}ledger/")
            news = guest.listed(f"{home}activity/?kind=correct")

    assert all(len(writer.answers) > KILLS // 3 for writer in writers)
    assert sum(writer.in_doubt for writer in writers) > KILLS // 2

    made = troop["revision"] - first["revision"]
    assert edits.accounts_for(made)
    assert all(primates(answer) <= primates(troop) for answer in edits.answers.values())
    assert len(primates(troop) - primates(first)) == made
    assert sum("Added" in line["reason"] for line in ledger) == made

    assert commands.accounts_for(game["seq"] - opening)
    assert len({answer["seq"] for answer in commands.answers.values()}) == len(commands.answers)
    assert sorted(entry["seq"] for entry in log) == list(range(game["seq"] + 1))

    gifts = [int(line["reason"].split()[1]) for line in ledger if line["reason"].startswith("Gift")]
    assert orders.accounts_for(len(gifts))
    assert len(gifts) == len(set(gifts) | set(orders.answers))
    assert sorted(gifts) == sorted(int(n["text"].split()[-1]) for n in news if "Gift" in n["text"])

    with closing(sqlite3.connect(data / "bandolier.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
