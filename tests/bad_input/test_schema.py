"""schemathesis, over our own OpenAPI description."""

import copy
import json
import random
import re

import pytest
import requests
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from msgspec import Struct
from schemathesis import GenerationMode, checks
from schemathesis.errors import FailureGroup

from core import openapi
from tests.bad_input.damage import EXAMPLES, ODD_VALUES, places, rolled_back

JSON = "application/json"
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def api(db, client):
    return client.get("/api/v1/schema/").json()


@pytest.fixture
def application(stage):
    """Like Django's test client, it leaves the test's connection open."""
    both = signals.request_started, signals.request_finished
    for signal in both:
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in both:
        signal.connect(close_old_connections)


def variants(schema):
    """The structs that a body may be: each command, edit or order."""
    if "anyOf" in schema:
        return [variant for member in schema["anyOf"] for variant in variants(member)]
    return [schema["$ref"].rpartition("/")[2]]


def kinds(api):
    """Each kind of request, as its route, its method and the struct that is its body."""
    for route, operations in api["paths"].items():
        for method, operation in operations.items():
            body = operation.get("requestBody", {}).get("content", {}).get(JSON)
            for struct in set(variants(body["schema"])) if body else [None]:
                yield route, method, struct


def is_kind(api, sample, route, method, struct):
    if method != sample.method.lower() or not re.fullmatch(pattern(route), sample.address):
        return False
    fields = api["components"]["schemas"][struct]["properties"] if struct else {}
    tags = (
        name for name in ("type", "game", "kind") if len(fields.get(name, {}).get("enum", ())) == 1
    )
    return sample.body.keys() - {"text"} <= fields.keys() and all(
        fields[name]["enum"] == [sample.body.get(name)] for name in tags
    )


def pattern(route):
    route = route.replace("{seq}", "(?P<seq>0)").replace("{extension}", "(?P<extension>json)")
    return re.sub(r"{(\w+)}", r"(?P<\1>\\w{16})", route)


def narrowed(api, route, method, struct):
    """One operation with one struct for its body, so that each gets its share of the cases."""
    operation = copy.deepcopy(api["paths"][route][method])
    if struct:
        operation["requestBody"]["content"][JSON]["schema"] = {
            "$ref": f"#/components/schemas/{struct}"
        }
    return api | {"paths": {route: {method: operation}}}


def blend(made, working, names, pick):
    """What is made up names nothing real, so it is mixed with a body that works."""
    if not isinstance(made, dict) or not working:
        return made
    body = copy.deepcopy(working)
    body |= {name: value for name, value in made.items() if pick.random() < 0.35}
    for holder, key in list(places(body)):
        if key != "type" and pick.random() < 0.15:
            is_name = isinstance(holder[key], str) and pick.random() < 0.7
            holder[key] = copy.deepcopy(pick.choice(names if is_name else ODD_VALUES))
    return body


class Fuzzer:
    def __init__(self, api, application, stage):
        self.api, self.application, self.stage = api, application, stage
        self.faults, self.pick = [], random.Random(0)

    def send(self, case, sample):
        token = {"Authorization": f"Bearer {sample.person.token}"} if sample.person else {}
        with rolled_back():
            response = case.call(headers=token)
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as failures:
            asked = f"{case.method} {case.formatted_path} {case.query} {case.body!r:.600}"
            self.faults.append(f"{asked}\n  {failures.exceptions[0]!s:.400}")
        return response

    def fuzz(self, sample, route, method, struct):
        schema = schemathesis.openapi.from_dict(narrowed(self.api, route, method, struct))
        schema.app, schema.config.analysis.constants.enabled = self.application, False
        operation = schema[route][method]
        ids = re.fullmatch(pattern(route), sample.address).groupdict()
        media_type = "multipart/form-data" if sample.is_upload else JSON
        body = (
            {"body": sample.body, "media_type": media_type} if method in ("post", "patch") else {}
        )
        response = self.send(operation.Case(path_parameters=ids, **body), sample)
        if response.status_code >= 300:
            self.faults.append(f"{sample[1:4]} should work: {response.text}")

        cases = operation.as_strategy(path_parameters=ids)
        if struct or sample.is_upload or operation.query:
            cases |= operation.as_strategy(GenerationMode.NEGATIVE, path_parameters=ids)

        @settings(
            max_examples=max(EXAMPLES // 12, 1),
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases)
        def run(case):
            if ids and self.pick.random() < 0.1:
                odd = self.pick.choice([*self.stage.ids, "toml", "csv", "rosz", "9" * 30])
                case.path_parameters = ids | {self.pick.choice(list(ids)): odd}
            if struct:
                body = blend(case.body, sample.body, self.stage.ids, self.pick)
                if not isinstance(body, bytes) and case.media_type == JSON:
                    case.body = json.dumps(body, default=repr).encode()
            self.send(case, sample)

        run()


@pytest.mark.thorough
def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(api, application, stage):
    fuzzer = Fuzzer(api, application, stage)
    for kind in sorted(kinds(api), key=str):
        if sample := next((s for s in stage.samples if is_kind(api, s, *kind)), None):
            fuzzer.fuzz(sample, *kind)
        else:
            fuzzer.faults.append(f"{kind} has no sample")
    assert not fuzzer.faults, "\n".join(fuzzer.faults)


def test_a_streams_events_are_as_described(api, owner):
    id, route = owner.mission()["id"], "/api/v1/battles/{id}/stream/"
    owner.play({"id": id}, "wound", hero="h1")
    stream = owner.get(f"battles/{id}/stream/?after=0")
    assert "data: " in stream.text
    case = schemathesis.openapi.from_dict(api)[route]["get"].Case(path_parameters={"id": id})
    request = requests.Request("GET", f"http://testserver{case.formatted_path}").prepare()
    headers = {"content-type": [stream["Content-Type"]]}
    answer = schemathesis.Response(200, headers, stream.content, request, 0, verify=False)
    case.validate_response(answer, checks=CHECKS)


def test_two_structs_cannot_share_a_name_in_the_schema(api):
    class Attack(Struct):
        teeth: int

    assert "Attack" in api["components"]["schemas"]
    with pytest.raises(TypeError, match="Two structs in the API are called Attack"):
        openapi.schema_of(Attack)


def test_no_struct_is_renamed_for_sharing_its_name_within_one_route(api):
    """msgspec would tell the two apart by their modules, which clients would then see."""
    names = api["components"]["schemas"]
    assert [name for name in names if not re.fullmatch(r"(Page_)?[A-Z][A-Za-z]*_?", name)] == []
