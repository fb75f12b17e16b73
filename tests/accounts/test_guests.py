from datetime import timedelta

import pytest
from django.conf import settings as django_settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import Token, User
from roster.models import Troop
from tests.cast import example, refusal


def browser_with(cookie):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = cookie
    return client


def first_tap(cookie, **form):
    return browser_with(cookie).post("/troops/new/", {"csrfmiddlewaretoken": cookie, **form})


def test_looking_around_stores_nothing(db, client):
    pages = ["/", "/armory/", "/troops/", "/battles/", "/battles/new/", "/join/"]
    assert {client.get(page).status_code for page in pages} == {200}
    assert (User.objects.count(), Session.objects.count()) == (0, 0)


def test_the_first_change_makes_a_guest_who_owns_it(db, client):
    page = client.post("/troops/new/").url
    client.post("/troops/new/")
    assert [troop.owner.is_guest for troop in User.objects.get().troops.all()] == [True, True]
    assert (client.get(page).status_code, Client().get(page).status_code) == (200, 404)


def test_two_first_taps_at_once_make_one_guest_and_a_double_tap_one_troop(at_once):
    taps = [lambda key=key: first_tap("c" * 32, key=key).status_code for key in "aab"]
    assert at_once(*taps) == [302] * 3
    assert (User.objects.count(), Troop.objects.count()) == (1, 2)


def test_an_old_cookie_no_longer_leads_to_its_guest(db):
    first_tap("c" * 32)
    User.objects.update(date_joined=timezone.now() - timedelta(minutes=2))
    first_tap("c" * 32)
    assert User.objects.count() == 2


def test_a_session_lasts_a_year_from_the_last_visit(owner):
    session = owner.browser.session
    session["visited"] = "2020-01-01"
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    assert (
        owner.browser.get("/").cookies[django_settings.SESSION_COOKIE_NAME]["max-age"]
        >= 365 * 86400
    )
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=365)
    assert django_settings.SESSION_COOKIE_NAME not in owner.browser.get("/").cookies


def test_a_token_is_stored_hashed_and_me_costs_one_query(db, client, django_assert_num_queries):
    token = client.post("/api/v1/guests/").json()["token"]
    assert token not in Token.objects.get().digest
    with django_assert_num_queries(1):
        me = client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"})
    assert me.json() == {"id": User.objects.get().pk, "guest": True}


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nope", "Bearer a b", "Basic eDp5"])
def test_no_token_or_a_bad_one_is_a_401(db, client, header):
    response = client.get("/api/v1/me/", headers={"Authorization": header})
    assert (refusal(response), response["WWW-Authenticate"]) == ((401, "unauthenticated"), "Bearer")


def test_a_signed_in_browser_can_use_the_api_with_its_csrf_token(owner):
    client = browser_with("c" * 32)
    client.force_login(owner.user)

    def create(**headers):
        return client.post(
            "/api/v1/troops/", example("red-fangs"), "application/json", headers=headers
        )

    assert refusal(create()) == (403, "forbidden")
    assert create(x_csrftoken="c" * 32).status_code == 201


@pytest.mark.parametrize("name", ["sessionid", "bandolier-0123abcd"])
def test_an_earlier_cookie_is_honored_and_another_sites_is_left_alone(owner, name):
    ours, page, phone = django_settings.SESSION_COOKIE_NAME, owner.troop()["page"], Client()
    phone.cookies[name] = "anothersitessession0123456789abc"
    assert not {name, ours} & set(phone.get("/").cookies)
    phone.cookies[name] = owner.browser.cookies[ours].value
    assert phone.get(page).status_code == 200
    del phone.cookies[name]
    assert phone.get(page).status_code == 200


def test_a_session_that_has_expired_opens_nothing(owner):
    page = owner.troop()["page"]
    assert owner.browser.get(page).status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert owner.browser.get(page).status_code == 404
