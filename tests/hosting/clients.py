"""Callers of a real server."""

import json
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

from tests.servers import PATIENCE

CUT_OFF = (ConnectionError, HTTPException)


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def send(port, method, path, body=None, headers=None, source="127.0.0.1"):
    connection = HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))
    connection.request(method, path, body, {"Connection": "close"} | (headers or {}))
    return connection.getresponse()


def ask(*request, **options):
    with send(*request, **options) as response:
        return Answer(response.status, response.headers, response.read().decode())


class Guest:
    def __init__(self, port, token=None):
        self.port = port
        self.token = token or ask(port, "POST", "/api/v1/guests/").json["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def post(self, path, key=None, /, **body):
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        return ask(self.port, "POST", f"/api/v1/{path}", json.dumps(body), headers)

    def make(self, path, /, **body):
        answer = self.post(path, **body)
        assert answer.status in (200, 201), answer.text
        return answer.json

    def get(self, path):
        answer = ask(self.port, "GET", f"/api/v1/{path}", None, self.headers)
        assert answer.status == 200, answer.text
        return answer.json

    def listed(self, path):
        page = self.get(path)
        rest = self.listed(page["next"].partition("/api/v1/")[2]) if page["next"] else []
        return page["results"] + rest
