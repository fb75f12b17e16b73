import jsonschema
import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.urls import URLResolver, get_resolver

from hosting.secret_key import stored_secret_key
from tests.cast import example, refusal


@pytest.mark.parametrize("page", ["/", "/armory/", "/nowhere/", "/api/v1/docs/"])
def test_every_page_has_a_strict_content_security_policy(db, client, page):
    policy = client.get(page)["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "script-src 'self'" in policy
    assert "unsafe" not in policy


def test_health_follows_the_database(db, client):
    def broken(*args):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(broken):
        assert client.get("/healthz").status_code == 503


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = stored_secret_key(tmp_path)
    (file,) = tmp_path.iterdir()
    assert (len(key) > 50, stored_secret_key(tmp_path)) == (True, key)
    assert file.stat().st_mode & 0o077 == 0


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_unknown_routes_and_methods_answer_in_problem_json(owner):
    assert refusal(owner.get("nowhere/")) == (404, "not-found")
    assert refusal(owner.request("DELETE", "me/")) == (405, "method-not-allowed")


def test_a_change_without_its_slash_is_refused_with_a_redirect_that_keeps_it(owner):
    response = owner.post("troops?a=1", example("red-fangs"))
    assert (*refusal(response), response["Location"]) == (308, "moved", "/api/v1/troops/?a=1")
    assert int(response["Content-Length"]) == len(response.content)
    assert owner.get("troops/").json()["results"] == []
    assert owner.get("troops").status_code == 301
    body = example("red-fangs")
    followed = owner.browser.post("/api/v1/troops", body, "application/json", follow=True)
    assert (followed.status_code, followed.json()["name"]) == (201, "Red Fangs")


def test_a_change_over_plain_http_is_sent_on_to_https_as_it_is(owner, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = owner.post("campaigns/", {"name": "Banana War"})
    assert refusal(response) == (308, "moved")
    assert response["Location"] == "https://testserver/api/v1/campaigns/"


def test_the_openapi_schema_is_valid(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "api.yml"))


def test_answers_match_the_openapi_schema(owner, client):
    api = client.get("/api/v1/schema/").json()
    troop, battle = owner.troop()["id"], owner.battle()["id"]
    attack = {"type": "attack", "weapons": ["a1s2p1w1"], "target": "b1s3"}
    calls = [
        ("get", "me/", "", None),
        ("get", "ammo/", "", None),
        ("get", "rulebooks/", "", None),
        ("get", "troops/", "", None),
        ("post", "troops/", "", example("canopy-guard")),
        ("post", "troops/{id}/edits/", troop, {"type": "set_budget", "budget": 1}),
        ("post", "battles/", "", {"game": "elite", "heroes": ["Ana"], "basic_weapon": "Gun"}),
        ("post", "battles/{id}/commands/", battle, {"type": "start_turn"}),
        ("post", "battles/{id}/preview/", battle, attack),
        ("post", "battles/{id}/commands/", battle, attack),
        ("get", "battles/{id}/log/", battle, None),
    ]
    for method, route, id, body in calls:
        operation = api["paths"][f"/api/v1/{route}"][method]
        response = owner.request(method.upper(), route.format(id=id), body)
        checks = [(response.json(), operation["responses"][str(response.status_code)])]
        checks += [(body, operation["requestBody"])] if body else []
        for value, described in checks:
            schema = described["content"]["application/json"]["schema"]
            jsonschema.validate(value, schema | {"components": api["components"]})


def test_every_route_has_a_name_of_its_own_in_the_app_of_its_view():
    def routes(resolver):
        for entry in resolver.url_patterns:
            if not isinstance(entry, URLResolver):
                yield resolver.urlconf_name.__name__, entry
            elif entry.app_name != "admin":
                yield from routes(entry)

    found = list(routes(get_resolver()))
    names = [route.name for _, route in found]
    assert (None in names, len(set(names))) == (False, len(names))
    for urls, route in found:
        app, _, kind = urls.rpartition(".")
        if not route.lookup_str.startswith(("django.", "drf_spectacular.")):
            assert route.lookup_str.startswith(f"{app}.{'views' if kind == 'urls' else 'api'}.")
