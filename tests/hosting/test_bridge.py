"""How the real server takes a request in."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Event, Semaphore
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from core import moments
from tests.cast import Person


def start_upload(site, person, body):
    """Promises one byte more than it sends."""
    address = urlsplit(site)
    connection = socket.create_connection((address.hostname, address.port), timeout=20)
    head = (
        f"POST /api/v1/tokens/ HTTP/1.1\r\nHost: {address.netloc}\r\n"
        f"Authorization: Bearer {person.token}\r\nContent-Length: {len(body) + 1}\r\n\r\n"
    )
    connection.sendall(head.encode() + body)
    return connection


def is_healthy(site):
    with urlopen(f"{site}/healthz", timeout=20) as response:
        return response.status == 200


def test_stalled_uploads_keep_no_one_waiting_and_can_still_finish(site):
    person = Person()
    with ExitStack() as uploads:
        for _ in range(30):
            last = uploads.enter_context(start_upload(site, person, b'{"name": "Slow"'))
        assert is_healthy(site)
        last.sendall(b"}")
        assert last.recv(12) == b"HTTP/1.1 201"


def test_a_request_that_is_cut_off_does_nothing(site):
    person = Person()
    with start_upload(site, person, b'{"name": "Cut"}') as upload:
        upload.shutdown(socket.SHUT_WR)
        assert upload.recv(12) == b""
    assert is_healthy(site)
    assert not person.user.tokens.filter(name="Cut").exists()


@pytest.mark.parametrize("claim", ["charset=utf-7", "charset=hex", "name*=nonsense''%41"])
def test_a_request_is_utf_8_whatever_it_claims(site, claim):
    form = encode_multipart(BOUNDARY, {"text": "Troop: +2AA-\nSquad: A"})
    headers = {
        "Authorization": f"Bearer {Person().token}",
        "Content-Type": f"{MULTIPART_CONTENT}; {claim}",
    }
    with urlopen(Request(f"{site}/api/v1/troops/import/?a=b", form, headers)) as response:
        assert json.load(response)["name"] == "+2AA-"


def test_a_client_that_offers_http_2_is_answered_in_full(site):
    person, connection = Person(), HTTPConnection(urlsplit(site).netloc, timeout=20)
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    with closing(connection):
        headers = offer | {"Authorization": f"Bearer {person.token}"}
        connection.request("POST", "/api/v1/tokens/", '{"name": "Java"}', headers)
        assert connection.getresponse().status == 201
    assert person.user.tokens.filter(name="Java").exists()


@pytest.mark.parametrize("who", ["a user", "made-up tokens", "no one"])
def test_one_client_cannot_take_every_thread(site, monkeypatch, who):
    def stuck():
        entered.release()
        assert may_go.wait(20)
        return 0

    def get(path, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with urlopen(Request(f"{site}/api/v1/{path}", headers=headers), timeout=20) as response:
            return response.status

    hog, bystander, entered, may_go = Person(), Person(), Semaphore(0), Event()
    assert [get("me/", person.token) for person in (hog, bystander)] == [200, 200]
    monkeypatch.setattr(moments, "now", stuck)
    tokens = {"a user": [hog.token] * 8, "made-up tokens": range(1, 9), "no one": [None] * 8}[who]
    with ThreadPoolExecutor(8) as pool:
        hogging = [pool.submit(get, "time/", token) for token in tokens]
        assert entered.acquire(timeout=20)
        assert (get("me/", bystander.token), is_healthy(site)) == (200, True)
        assert not entered.acquire(timeout=0.2)
        may_go.set()
        assert [job.result() for job in hogging] == [200] * 8
