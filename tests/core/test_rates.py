from datetime import timedelta
from functools import partial

import pytest
from django.core import mail
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import limits
from accounts.models import User
from battles import starting
from core import transfers
from core.errors import TooFast
from core.models import Tally
from core.rates import Rate, count, network
from tests.accounts.people import NEW_PASSWORD, PASSWORD, sign_up_form, signed_up
from tests.cast import Person, refusal
from tests.tasks import run_tasks

CLUB, ELSEWHERE = "127.0.0.1", "192.0.2.7"
TWICE = Rate("tries", most=2, minutes=1)
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


@pytest.fixture(autouse=True)
def limited(settings):
    settings.RATE_LIMITS = settings.SENDS_MAIL = True


@pytest.fixture
def ana(db):
    return signed_up("Ana", email="ana@example.org")


@pytest.fixture
def lower(monkeypatch):
    return lambda module, name, most: monkeypatch.setattr(module, name, Rate(name, most, 15))


def post(path, address=CLUB, **body):
    return Client(REMOTE_ADDR=address).post(f"/api/v1/{path}", body, "application/json")


def sign_in(password, address=CLUB, username="Ana"):
    return post("sign-in/", address, username=username, password=password)


def is_too_fast(response):
    assert response.status_code == 429
    assert 0 < int(response["Retry-After"]) <= 3600
    if response.request["PATH_INFO"].startswith("/api/"):
        assert refusal(response) == (429, "too-fast")
    return "Too many " in response.text


@pytest.mark.thorough
def test_a_club_arrives_at_once_and_each_of_them_slips(owner):
    code = owner.mission()["code"]
    for name in (f"player{number}" for number in range(60)):
        phone = Client()
        assert post("guests/").status_code == 201
        assert phone.post("/carry/").status_code == 200
        assert post("sign-up/", username=name, password=PASSWORD).status_code == 201
        for _ in range(2):
            assert sign_in("slip", username=name).status_code == 401
            assert phone.get("/join/?code=SLIP").status_code == 404
            assert phone.post("/troops/import/").status_code == 400
        assert sign_in(PASSWORD, username=name).status_code == 201
        assert phone.get(f"/join/?code={code}").status_code == 200


def test_wrong_passwords_shut_out_one_account_on_one_network_for_a_while(ana, client):
    signed_up("Bo")
    assert {sign_in("x", username=name).status_code for name in ["Ana", "ANA"] * 5} == {401}
    assert (
        sign_in(PASSWORD).json()["detail"] == "Too many wrong passwords. Try again in 15 minutes."
    )
    page = client.post("/account/sign-in/", {"username": "Ana", "password": PASSWORD})
    assert is_too_fast(page)
    assert 'value="Ana"' in page.text
    assert sign_in(PASSWORD, username="Bo").status_code == 201
    assert sign_in(PASSWORD, ELSEWHERE).status_code == 201
    Tally.objects.update(ends=timezone.now())
    assert sign_in(PASSWORD).status_code == 201


def test_a_right_password_is_not_counted(ana):
    assert {sign_in(PASSWORD).status_code for _ in range(12)} == {201}


def test_whoever_keeps_trying_uses_up_nothing_of_the_clubs(ana, lower):
    lower(limits, "WRONG_SIGN_INS", 11)
    assert [sign_in("x", username="Bo").status_code for _ in range(15)] == [401] * 10 + [429] * 5
    assert sign_in(PASSWORD).status_code == 201
    assert sign_in("x", username="Cy").status_code == 401
    assert is_too_fast(sign_in("x", username="Di"))


def test_guesses_from_many_networks_add_up_but_leave_the_owner_signed_in(ana, lower):
    lower(limits, "WRONG_PASSWORDS_ANYWHERE", 3)
    assert [sign_in("x", f"192.0.2.{n}").status_code for n in range(4)] == [401, 401, 401, 429]
    assert ana.post("me/email/", {"password": PASSWORD, "email": ""}).status_code == 200


def test_every_other_check_of_a_password_shares_one_count(ana):
    assert {ana.post("me/delete/", {"password": "x"}).status_code for _ in range(10)} == {403}
    right = {"password": PASSWORD}
    assert is_too_fast(ana.post("me/delete/", right))
    assert is_too_fast(ana.post("me/email/", right | {"email": "no address"}))
    assert is_too_fast(ana.post("me/password/", right | {"new_password": NEW_PASSWORD}))
    for page in ("delete", "email", "password"):
        form = right | NEW_PASSWORDS | {"old_password": PASSWORD}
        assert is_too_fast(ana.browser.post(f"/account/{page}/", form))
    assert ana.browser.post("/admin/password_change/").url == "/account/password/"
    assert sign_in(PASSWORD).status_code == 201


def test_a_mailbox_gets_five_links_an_hour(ana, client):
    for number in range(5):
        post("password/forgotten/", f"192.0.2.{number}", email="ana@example.org")
    assert is_too_fast(post("password/forgotten/", email="ANA@example.org"))
    page = client.post("/account/forgotten/", {"email": "ana@example.org"})
    assert is_too_fast(page)
    assert 'value="ana@example.org"' in page.text
    run_tasks()
    assert len(mail.outbox) == 5


def test_a_network_asks_for_only_so_many_links(db, lower):
    lower(limits, "LINKS_ASKED_FOR", 1)
    assert post("password/forgotten/", email="a@example.org").status_code == 204
    assert is_too_fast(post("password/forgotten/", email="b@example.org"))


def test_only_sign_ups_that_would_work_are_counted(db, client, lower):
    lower(limits, "SIGN_UPS", 1)
    assert post("sign-up/", username="Bo", password="short").status_code == 400
    assert post("sign-up/", username="Bo", password=PASSWORD).status_code == 201
    assert is_too_fast(post("sign-up/", username="Cy", password=PASSWORD))
    page = client.post("/account/sign-up/", sign_up_form("Cy"))
    assert is_too_fast(page)
    assert 'value="Cy"' in page.text
    assert User.objects.count() == 1


def test_guests_are_counted_on_pages_and_the_api_alike(db, client, lower):
    lower(limits, "GUESTS", 2)
    assert (post("guests/").status_code, client.post("/troops/new/").status_code) == (201, 302)
    assert is_too_fast(post("guests/"))
    assert is_too_fast(Client().post("/troops/new/"))
    page = Client().post("/campaigns/", {"name": "Canopy War"})
    assert is_too_fast(page)
    assert 'value="Canopy War"' in page.text
    assert User.objects.count() == 2
    assert client.post("/troops/new/").status_code == 302
    assert post("guests/", ELSEWHERE).status_code == 201


def test_wrong_codes_count_though_the_request_is_rolled_back(transactional_db):
    right = {"code": Person().mission()["code"], "seat": "h1"}
    guesser = Person()
    for number in range(20):
        assert guesser.post("battles/join/", {"code": "WRONG"}, f"k{number}").status_code == 404
    assert is_too_fast(guesser.post("battles/join/", right))
    page = guesser.browser.get("/join/", right)
    assert is_too_fast(page)
    assert f'value="{right["code"]}"' in page.text
    assert Person().post("battles/join/", right).status_code == 200


def test_a_visitors_wrong_codes_count_for_their_network(owner, client, lower):
    lower(starting, "NETWORKS_WRONG_CODES", 1)
    hidden = {"do": '{"code": "%s", "seat": "h1"}' % owner.mission()["code"]}  # noqa: UP031
    assert client.post("/join/", hidden).status_code == 404
    assert is_too_fast(client.get("/join/?code=WRONG"))


@pytest.mark.parametrize(
    "path",
    [
        *(f"/api/v1/{kind}/import/" for kind in ("troops", "rulebooks", "battles")),
        "/api/v1/troops/import/check/",
        "/troops/import/",
        "/rulebooks/",
        "/battles/import/",
    ],
)
def test_every_import_is_counted_for_its_player_and_its_network(owner, member, lower, path):
    lower(transfers, "IMPORTS", 2)
    lower(transfers, "NETWORKS_IMPORTS", 3)
    senders = [owner] * 3 + [member] * 2
    answers = [person.browser.post(path, {"text": "Dear diary"}) for person in senders]
    assert [answer.status_code for answer in answers] == [400, 400, 429, 400, 429]
    assert is_too_fast(answers[-1])
    assert ("Dear diary" in answers[-1].text) == (path == "/troops/import/")


def test_guesses_sent_at_once_gain_nothing(at_once):
    def guesses():
        return [sign_in("x").status_code for _ in range(8)]

    first, second = at_once(guesses, guesses)
    assert sorted(first + second) == [401] * 10 + [429] * 6


@pytest.mark.parametrize(
    ("one", "other", "is_shared"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("fe80::1%eth0", "fe80::2", True),
        ("", "192.0.2.1", False),
    ],
)
def test_what_is_one_network(rf, one, other, is_shared):
    assert (network(rf.get("", REMOTE_ADDR=one)) == network(rf.get("", REMOTE_ADDR=other))) == (
        is_shared
    )


def test_old_counts_are_swept(db, rf):
    count(rf.get(""), TWICE.of("old"))
    Tally.objects.update(ends=timezone.now() - timedelta(seconds=1))
    count(rf.get(""), TWICE.of("new"))
    assert Tally.objects.get().key == TWICE.of("new").key


def test_a_count_that_could_be_rolled_back_is_a_bug(db, rf):
    with transaction.atomic(), pytest.raises(RuntimeError, match="durable"):
        count(rf.get(""), TWICE)


def test_the_limits_can_be_turned_off(db, rf, settings):
    once = partial(count, rf.get(""), TWICE)
    once(), once()
    with pytest.raises(TooFast):
        once()
    settings.RATE_LIMITS = False
    assert once() == []


def test_other_routes_pay_nothing(owner):
    with CaptureQueriesContext(connection) as queries:
        owner.play(owner.battle(), "start_turn")
        owner.browser.post("/troops/new/")
    assert queries
    assert not [query for query in queries if "tally" in query["sql"]]


def test_no_stranger_shuts_out_a_browser_that_has_signed_in_before(ana):
    form, phone = {"username": "ana", "password": PASSWORD}, Client()
    assert phone.post("/account/sign-in/", form).status_code == 302
    phone.post("/account/sign-out/")
    for _ in range(10):
        sign_in("wrong")
    assert is_too_fast(Client().post("/account/sign-in/", form))
    assert phone.post("/account/sign-in/", form).status_code == 302
    wrong = [phone.post("/account/sign-in/", form | {"password": "x"}) for _ in range(11)]
    assert [answer.status_code for answer in wrong[-2:]] == [200, 429]
