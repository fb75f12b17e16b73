import re
from copy import copy

from accounts.models import Token
from core.models import Receipt
from tests.cast import example, refusal


def holding(person, token):
    other = copy(person)
    other.token = token
    return other


def test_a_token_is_named_made_read_only_and_revoked(owner, stranger):
    made = owner.make("tokens/", {"name": "Bot"})
    bot, route = holding(owner, made["token"]), f"tokens/{made['id']}/"
    bot.troop()
    assert stranger.patch(route, name="Mine").status_code == 404
    assert stranger.request("DELETE", route).status_code == 404
    assert owner.patch(route).json()["read_only"] is False
    assert owner.patch(route, read_only=True).json()["name"] == "Bot"
    assert bot.post("troops/", example("red-fangs")).status_code == 403
    assert made["token"] not in owner.get("tokens/").text
    owner.request("DELETE", route)
    assert bot.get("me/").status_code == 401


def test_the_page_does_the_same(owner):
    page = owner.browser.post("/account/tokens/", {"name": "<b>Bot", "read_only": "true"}).text
    bot = holding(owner, re.search(r"bnd_[\w-]+", page)[0])
    assert "<b>Bot" not in page
    assert bot.post("tokens/").status_code == 403
    address = f"/account/tokens/{Token.objects.get(name='<b>Bot').pk}/"
    owner.browser.post(address, {"name": "Writer"})
    assert bot.post("tokens/").status_code == 201
    owner.browser.post(address, {"revoke": ""})
    assert bot.get("me/").status_code == 401


def test_a_read_only_token_can_only_read_and_ask(owner, client):
    reader = holding(owner, Token.issue(owner.user, read_only=True))
    ids = {"troops": owner.troop()["id"], "battles": owner.battle()["id"]}
    allowed = set()
    for path, operations in client.get("/api/v1/schema/").json()["paths"].items():
        route = path.removeprefix("/api/v1/")
        address = re.sub(r"\{\w+\}", ids.get(route.split("/")[0], "a" * 16), route)
        for method in operations.keys() - {"get"}:
            if "This token is read-only" not in reader.request(method.upper(), address).text:
                allowed.add(route)
    assert allowed == {
        "guests/",
        "lab/",
        "troops/check/",
        "troops/import/check/",
        "troops/{id}/advice/",
        "battles/{id}/preview/",
        "battles/{id}/measure/",
    }
    assert reader.get(f"troops/{ids['troops']}/").status_code == 200


def test_no_secret_is_kept_under_an_idempotency_key(owner):
    made = {owner.post("tokens/", key="k").json()["token"] for _ in range(2)}
    assert (len(made), Receipt.objects.count()) == (2, 0)


def test_a_token_does_not_open_the_admin(host):
    assert refusal(host.post("me/handover/")) == (403, "forbidden")


def test_listed_origins_may_call_the_api_without_cookies(db, client, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://club.example"]

    def preflight(path, origin="https://club.example"):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return client.options(path, headers=headers).headers

    answer = preflight("/api/v1/troops/")
    allowed = set(answer["Access-Control-Allow-Headers"].split(", "))
    assert allowed >= {"authorization", "idempotency-key", "last-event-id"}
    assert "Access-Control-Allow-Credentials" not in answer
    assert "Access-Control-Allow-Origin" not in preflight("/troops/")
    assert "Access-Control-Allow-Origin" not in preflight("/api/v1/me/", "https://other.example")
    read = client.get("/api/v1/time/", headers={"Origin": "https://club.example"})
    assert "retry-after" in read["Access-Control-Expose-Headers"]


def test_reloading_the_page_makes_no_second_token(owner):
    form = {"name": "Bot", "key": "once"}
    first, again = (owner.browser.post("/account/tokens/", form).text for _ in range(2))
    assert ("bnd_" in first, "bnd_" in again, "made already" in again) == (True, False, True)
    assert owner.user.tokens.filter(name="Bot").count() == 1
