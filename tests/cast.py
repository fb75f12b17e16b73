"""The people of the tests, each with an API token and a signed-in browser."""

import json
from functools import cached_property

import msgspec
from django.test import Client

from accounts.guests import create_guest
from accounts.models import Token
from roster.sources import example_file


def example(key):
    return msgspec.json.decode(msgspec.json.encode(example_file(key)))


class Person:
    def __init__(self):
        self.user = create_guest()
        self.token = Token.issue(self.user)

    @cached_property
    def browser(self):
        client = Client()
        client.force_login(self.user)
        return client

    def request(self, method, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        if key:
            headers["Idempotency-Key"] = key
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        return Client().generic(
            method, f"/api/v1/{path}", data, "application/json", headers=headers
        )

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None, key=None):
        return self.request("POST", path, body, key)

    def patch(self, path, **body):
        return self.request("PATCH", path, body)

    def make(self, path, body=None):
        response = self.post(path, body)
        assert response.status_code in (200, 201, 204), (body, response.content)
        return response.content and response.json()

    def troop(self, file="red-fangs"):
        return self.make("troops/", example(file) if isinstance(file, str) else file)

    def edit(self, troop, type, **fields):
        return self.make(f"troops/{troop['id']}/edits/", {"type": type, **fields})

    def battle(self, **fields):
        troops = ["red-fangs", "canopy-guard"]
        return self.make("battles/", {"game": "monkeys", "troops": troops, **fields})

    def mission(self, *heroes):
        return self.make("battles/", {"game": "elite", "heroes": heroes or ["Ana", "Bo"]})

    def command(self, battle, type, key=None, **fields):
        return self.post(f"battles/{battle['id']}/commands/", {"type": type, **fields}, key)

    def play(self, battle, type, **fields):
        return self.make(f"battles/{battle['id']}/commands/", {"type": type, **fields})

    def tap(self, page, command, **form):
        """A button on a page, as htmx sends it."""
        data = {"do": json.dumps(command), **form}
        return self.browser.post(page, data, headers={"HX-Request": "true"})


def refusal(response):
    assert response["Content-Type"] == "application/problem+json"
    return response.status_code, response.json()["code"]
