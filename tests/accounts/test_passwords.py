import re

import pytest
from django.core.management import CommandError
from django.test import Client

from tests.accounts.people import NEW_PASSWORD, PASSWORD, anonymously, can_sign_in, run
from tests.tasks import run_tasks

NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def test_changing_the_password_signs_only_other_browsers_out(ana, client):
    client.force_login(ana.user)
    ana.browser.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert [each.get("/account/").status_code for each in (ana.browser, client)] == [200, 302]
    assert can_sign_in("Ana", NEW_PASSWORD)


@pytest.mark.parametrize(
    ("route", "body", "done"),
    [
        ("me/password/", {"new_password": NEW_PASSWORD}, 204),
        ("me/email/", {"email": ""}, 200),
        ("me/delete/", {"confirm": True}, 204),
    ],
)
def test_a_token_is_not_enough_to_take_an_account(ana, route, body, done):
    assert ana.post(route, {**body, "password": "wrong"}).status_code == 403
    assert ana.post(route, {**body, "password": PASSWORD}).status_code == done


def test_the_mail_address_is_changed_on_its_page(ana):
    ana.browser.post("/account/email/", {"email": "a@example.net", "password": PASSWORD})
    assert ana.get("me/").json()["email"] == "a@example.net"


def test_a_mailed_link_resets_the_password_once(ana, client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    for address in ("ANA@example.org", "nobody@example.org"):
        assert client.post("/account/forgotten/", {"email": address}).status_code == 302
    assert mailoutbox == []
    run_tasks()
    (mail,) = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    client.post(client.get(link).url, NEW)
    assert (can_sign_in("Ana", NEW_PASSWORD), Client().get(link).status_code) == (True, 403)


def test_without_mail_the_admin_makes_the_link(ana, client):
    assert "Ask its admin" in client.get("/account/forgotten/").text
    assert anonymously("password/forgotten/", email="ana@example.org").status_code == 403
    *_, uid, token, _ = run("reset_link", "ana").split("/")
    body = {"uid": uid, "token": token, "new_password": NEW_PASSWORD}
    assert [anonymously("password/reset/", **body).status_code for _ in range(2)] == [204, 403]
    assert can_sign_in("Ana", NEW_PASSWORD)
    with pytest.raises(CommandError, match="No one is called"):
        run("reset_link", "nobody")


@pytest.mark.parametrize("uid", ["AA", "_w", "é", "x"])
def test_a_mangled_link_is_refused(db, client, uid):
    assert client.get(f"/account/reset/{uid}/token/").status_code == 403


def test_signing_out_ends_the_session_or_the_token(ana):
    ana.browser.post("/account/sign-out/")
    ana.post("sign-out/")
    assert (ana.browser.get("/account/").status_code, ana.get("me/").status_code) == (302, 401)
