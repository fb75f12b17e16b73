import json
from copy import copy
from io import BytesIO
from types import ModuleType
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path
from django.views.decorators.http import require_http_methods, require_POST

import hosting.urls
from accounts.models import Token
from campaigns.orders import AnyOrder
from campaigns.orders.base import CampaignOrder
from config.urls import urlpatterns
from tests.access.routes import API, gaps
from tests.access.rows import SIGN_IN, Upload, order
from tests.access.table import ORGANIZER, ROWS
from tests.access.world import World


def filled(value, names):
    if isinstance(value, dict):
        return {key: filled(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [filled(item, names) for item in value]
    return value.format_map(names) if isinstance(value, str) else value


def send(row, person, names):
    """The API gets only a token, and a page only a cookie."""
    client, is_api = Client(raise_request_exception=False), row.address.startswith(API)
    address, body = filled(row.address, names), filled(row.body, names)
    if person and is_api:
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {person.token}"
    elif person:
        name = settings.SESSION_COOKIE_NAME
        client.cookies[name] = person.browser.cookies[name].value
    if row.method == "POST" and (not is_api or isinstance(row.body, Upload)):
        form = {key: json.dumps(v) if isinstance(v, dict) else v for key, v in body.items()}
        return client.post(address, form)
    data = json.dumps(body) if row.method in ("POST", "PATCH") else ""
    return client.generic(row.method, address, data, "application/json")


def status_of(response):
    """Being turned away is a 302, and so is a form that worked."""
    is_turned_away = response.get("Location", "").startswith(("/account/sign-in/", "/admin/login/"))
    return SIGN_IN if is_turned_away else response.status_code


def reason(response):
    if response.exc_info:
        return repr(response.exc_info[1])
    return response.content.decode() if "problem" in response.get("Content-Type", "") else ""


@pytest.mark.thorough
def test_every_route_answers_each_person_as_stated(db, settings):
    settings.SENDS_MAIL = True
    world, wrong = World(), gaps(ROWS, AnyOrder)
    people = (world.organizer, world.player, world.stranger, None)
    for person in filter(None, people):
        # Signs in outside the transactions that are rolled back.
        assert person.browser.get("/account/").status_code == 200
    for row in ROWS:
        for person, (who, expected) in zip(people, row.statuses._asdict().items(), strict=True):
            with transaction.atomic():
                response = send(row, person, world.names)
                transaction.set_rollback(True)
            if (status := status_of(response)) != expected:
                wrong.append(
                    f"{row.method} {row.address} {row.body or ''} as the {who}: "
                    f"{status}, not {expected} {reason(response)}"
                )
    assert not wrong, "\n".join(wrong)


@pytest.mark.thorough
def test_no_answer_or_stream_holds_a_key_that_is_not_its_readers(db):
    world = World()
    readers = {
        name: getattr(world, name) for name in ("organizer", "player", "stranger", "dropped")
    }
    for name, person in list(readers.items()):
        assert person.browser.get("/account/").status_code == 200
        readers[f"{name}'s read-only token"] = reader = copy(person)
        reader.token = Token.issue(person.user, read_only=True)
    seen = set()
    for name, person in (readers | {"visitor": None}).items():
        for row in (row for row in ROWS if row.method == "GET"):
            if row.address.startswith(API) or "token" not in name:
                content = contents(send(row, person, world.names))
                given = filled(row.address, world.names)
                seen |= {
                    (name, what, row.address)
                    for what, (key, _) in world.keys.items()
                    if key.encode() in content.replace(b" ", b"") and key not in given
                }
    allowed = {(name, what) for what, (_, names) in world.keys.items() for name in names}
    assert [leak for leak in seen if leak[:2] not in allowed] == []
    assert {each[:2] for each in seen} == allowed


def contents(response):
    if response.get("Content-Type") != "application/zip":
        return response.getvalue()
    with ZipFile(BytesIO(response.content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.fixture
def serve(settings):
    def use(*patterns):
        urls = ModuleType("urls")
        urls.urlpatterns = patterns
        settings.ROOT_URLCONF = urls

    return use


def view(request):
    return HttpResponse()


def test_a_new_route_is_reported(serve):
    serve(*urlpatterns, path("campaigns/", include([path("spoils/", require_POST(view))])))
    assert gaps(ROWS, AnyOrder) == ["POST campaigns/spoils/ has no stated access"]


def test_a_new_method_is_reported(serve):
    serve(path("healthz", require_http_methods(["GET", "DELETE"])(view)), *urlpatterns)
    assert gaps(ROWS, AnyOrder) == ["DELETE healthz has no stated access"]


def test_a_view_that_names_no_methods_takes_them_all(serve):
    serve(path("healthz", view), *urlpatterns)
    assert "PUT healthz has no stated access" in gaps(ROWS, AnyOrder)


def test_a_route_that_is_gone_is_reported(serve):
    serve(*(entry for entry in urlpatterns if entry.urlconf_name is not hosting.urls))
    assert gaps(ROWS, AnyOrder) == [
        "GET /healthz is stated but not served",
        "HEAD /healthz is stated but not served",
    ]


def test_a_new_order_and_one_that_is_gone_are_reported():
    class Plunder(CampaignOrder, tag="plunder"):
        pass

    assert gaps([*ROWS, *order("parley", ORGANIZER)], AnyOrder | Plunder) == [
        "order plunder has no stated access",
        "order parley is stated but not served",
    ]
