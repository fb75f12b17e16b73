import re

import pytest
from protego import Protego

from tests.access.routes import AnyIds
from tests.access.table import ROWS

OPEN = {
    "/",
    "/armory/",
    "/rules/",
    "/campaigns/",
    "/campaigns/{id}/",
    "/troops/{id}/",
    "/manifest.json",
    "/robots.txt",
    "/service-worker.js",
}


@pytest.fixture
def may_fetch(client):
    rules = Protego.parse(client.get("/robots.txt").text)
    return lambda address: rules.can_fetch(address.format_map(AnyIds()), "AnyBot")


def is_indexed(response):
    assert response.status_code == 200
    return 'content="noindex' not in response.text


def test_of_all_routes_only_the_light_pages_are_open_to_crawlers(may_fetch):
    """The access table has every route, so a new one must be disallowed or listed here."""
    addresses = {re.sub(r"{\w+}", "{id}", row.address) for row in ROWS if row.method == "GET"}
    assert set(filter(may_fetch, addresses)) == OPEN


def test_no_page_is_open_with_a_query_string(may_fetch):
    assert [page for page in OPEN - {"/robots.txt"} if may_fetch(f"{page}?page=2")] == []


def test_crawlers_may_fetch_what_draws_a_page(may_fetch, client, db):
    files = re.findall(r'"(/static/[^"#]+)', client.get("/").text)
    assert files
    assert all(map(may_fetch, files))


@pytest.mark.parametrize("page", ["/", "/armory/", "/rules/"])
def test_a_page_is_indexed_only_at_its_plain_address(client, db, page):
    assert is_indexed(client.get(page))
    assert not is_indexed(client.get(page, {"q": "smoke"}))


def test_troops_and_campaigns_are_indexed_only_if_public(owner):
    troop = f"troops/{owner.troop()['id']}/"
    for visibility in ("link", "public"):
        owner.patch(troop, visibility=visibility)
        assert is_indexed(owner.browser.get(f"/{troop}")) == (visibility == "public")
    for visibility in ("private", "public"):
        campaign = owner.make("campaigns/", {"name": "War", "visibility": visibility})["id"]
        assert is_indexed(owner.browser.get(f"/campaigns/{campaign}/")) == (visibility == "public")
