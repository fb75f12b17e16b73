"""The schema's examples, sent as they stand."""

import jsonschema
import pytest
from django.test import Client

from accounts.resets import reset_path
from tests.accounts.people import PASSWORD, signed_up
from tests.bad_input.damage import rolled_back
from tests.cast import Person

JSON = "application/json"


def examples_of(operation):
    ((media_type, content),) = operation["requestBody"]["content"].items()
    return media_type, content["schema"], {k: v["value"] for k, v in content["examples"].items()}


class Reader:
    """Ana, who has one of everything, and puts her own ids and secrets in the examples."""

    def __init__(self, operations):
        self.operations = operations
        self.ana = ana = signed_up("ana", email="ana@example.org")
        *_, uid, token, _ = reset_path(ana.user).split("/")
        campaign = ana.make("campaigns/", {"name": "Banana War"})
        self.battles = {"Monkeys": ana.battle()["id"], "ELITE": ana.mission()["id"]}
        mapped = ana.battle(map=True, keep=True)
        self.secrets = {
            "UID": uid,
            "RESET_TOKEN": token,
            "CODE": mapped["code"],
            "INVITATION": campaign["invitation"],
        }
        self.ids = {
            "battles/": mapped["id"],
            "campaigns/": campaign["id"],
            "troops/": ana.troop()["id"],
            "tokens/": ana.make("tokens/")["id"],
            "rulebooks/": "latest",
            "rulebooks/drafts/": ana.make("rulebooks/latest/fork/")["id"],
        }
        draft = f"rulebooks/drafts/{self.ids['rulebooks/drafts/']}/edits/"
        ana.make(draft, {"type": "rename", "name": "Club rules"})

    def send_all(self, name):
        operation = self.operations[name]
        media_type, _, examples = examples_of(operation)
        path, person = operation["route"].removeprefix("/api/v1/"), self.ana
        if name == "sign_up":
            self.ana.make("me/delete/", {"password": PASSWORD})
        if name in ("sign_up", "join_battle", "join_campaign"):
            person = Person()
        for title, body in examples.items():
            id = self.battles.get(title.partition(":")[0]) or self.ids.get(path.partition("{")[0])
            body = {key: self.secrets.get(str(value), value) for key, value in body.items()}
            if media_type == JSON:
                yield title, person.request(operation["method"].upper(), path.format(id=id), body)
            else:
                token = {"Authorization": f"Bearer {person.token}"}
                yield title, Client().post(operation["route"], body, headers=token)


def test_every_body_has_examples_that_fit_its_schema(schema, operations):
    for name, operation in operations.items():
        if "requestBody" in operation:
            media_type, shape, examples = examples_of(operation)
            assert examples, f"{name} needs one in its app's api_examples.py"
            validator = jsonschema.Draft202012Validator(
                shape | {"components": schema["components"]}
            )
            for body in examples.values():
                validator.validate(body)
            if media_type != JSON:
                assert shape["properties"]["text"]["examples"] == [body["text"]]


def test_every_example_is_accepted(db, settings, operations):
    settings.SENDS_MAIL = True
    reader, refused = Reader(operations), {}
    for name in (name for name in operations if "requestBody" in operations[name]):
        with rolled_back():
            sent = list(reader.send_all(name))
        refused |= {(name, title): r.text for title, r in sent if r.status_code >= 300}
    assert refused == {}


def test_the_troop_that_the_browser_fills_in_is_legal(owner, operations):
    _, _, examples = examples_of(operations["create_troop"])
    assert owner.make("troops/", next(iter(examples.values())))["legal"]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        *(("export_troop", f"troops/{{troop}}/export/{e}") for e in ("txt", "csv", "rosz", "ros")),
        ("export_rulebook", "rulebooks/latest/export/toml"),
        ("export_battlescribe_game_system", "rulebooks/latest/export/gst"),
        ("export_account", "me/export/"),
    ],
)
def test_a_download_has_its_own_type_unless_bytes_are_asked_for(owner, operations, name, path):
    address = "/api/v1/" + path.format(troop=owner.troop()["id"])
    described = operations[name]["responses"]["200"]["content"]
    bytes_type = "application/octet-stream"
    own = owner.browser.get(address)["Content-Type"]
    assert own in described.keys() - {bytes_type}
    assert owner.browser.get(address, headers={"Accept": bytes_type})["Content-Type"] == bytes_type
    assert (
        described[bytes_type]
        == described[own]
        == {"schema": {"type": "string", "format": "binary"}}
    )
