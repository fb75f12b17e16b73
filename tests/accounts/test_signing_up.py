import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Invitation, User
from rulebooks.starter import starter_id
from tests.accounts.people import PASSWORD, anonymously, can_sign_in, run, sign_up_form, signed_up
from tests.accounts.test_guests import first_tap
from tests.cast import refusal


def test_a_guest_who_signs_up_keeps_everything(owner):
    page = owner.troop()["page"]
    answer = owner.browser.post("/account/sign-up/?next=/troops/", sign_up_form("Bo"))
    assert (answer.url, owner.browser.get(page).status_code) == ("/troops/", 200)
    assert owner.get("me/").json() == {"id": owner.user.pk, "guest": False, "username": "Bo"}


@pytest.mark.parametrize("by_page", [True, False])
def test_a_guest_who_signs_in_keeps_everything(ana, owner, by_page):
    owner.troop()
    owner.battle()
    for person in (ana, owner):
        person.make("cards/", {"name": "Gun", "basic": person is ana})
    credentials = {"username": "ANA", "password": PASSWORD}
    if by_page:
        owner.browser.post("/account/sign-in/", credentials)
    else:
        owner.make("sign-in/", credentials)
    counts = [len(ana.get(f"{kind}/").json()["results"]) for kind in ("troops", "battles", "cards")]
    assert (counts, User.objects.get()) == ([1, 1, 2], ana.user)


def test_an_account_that_signs_in_as_another_gives_nothing_away(ana):
    bo = signed_up("Bo")
    bo.troop()
    bo.browser.post("/account/sign-in/", {"username": "Ana", "password": PASSWORD})
    assert (bo.user.troops.count(), ana.user.troops.count()) == (1, 0)


def test_a_wrong_password_moves_nothing(ana, owner):
    answer = owner.post("sign-in/", {"username": "Ana", "password": "wrong"})
    assert (refusal(answer), User.objects.count()) == ((401, "unauthenticated"), 2)


def test_the_first_visit_does_not_lead_to_the_account(db):
    guest = first_tap("c" * 32).client
    guest.post(
        "/account/sign-up/", sign_up_form("Bo"), HTTP_X_CSRFTOKEN=guest.cookies["csrftoken"].value
    )
    first_tap("c" * 32)
    assert User.objects.get(username="Bo").troops.count() == 1


@pytest.mark.parametrize("name", ["Émile", "éMILE"])
def test_usernames_are_unique_in_any_letter_case(db, name):
    signed_up("Émile")
    answer = anonymously("sign-up/", username=name, password=PASSWORD)
    assert (refusal(answer), can_sign_in(name, PASSWORD)) == ((409, "username-taken"), True)


def test_two_who_want_one_name_at_once_get_one_account(at_once):
    jobs = [lambda n=n: anonymously("sign-up/", username=n, password=PASSWORD) for n in "bB"]
    assert sorted(answer.status_code for answer in at_once(*jobs)) == [201, 409]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("username", "a b"),
        ("username", "a\0"),
        ("username", ""),
        ("password", "short"),
        ("password", "password123"),
        ("email", "nope"),
    ],
)
def test_bad_input_names_its_field(db, field, value):
    answer = anonymously("sign-up/", **{"username": "Bo", "password": PASSWORD, field: value})
    assert (answer.status_code, answer.json()["path"]) == (400, f"/{field}")


def test_next_never_leaves_the_site(db, client):
    assert (
        client.post("/account/sign-up/?next=//example.org", sign_up_form("Bo")).url == "/account/"
    )


@pytest.mark.parametrize("mode", ["invite", "closed"])
def test_the_host_can_stop_sign_up(db, client, settings, mode):
    settings.SIGN_UP = mode
    assert client.post("/account/sign-up/", sign_up_form("Bo")).status_code == 403
    assert anonymously("sign-up/", username="Bo", password=PASSWORD).status_code == 403


def test_an_invitation_works_once_and_survives_a_typo(db, client, settings):
    settings.SIGN_UP = "invite"
    link = run("invite", "For Bo").removeprefix("http://localhost:8000")
    assert client.post(link, sign_up_form("Bo", "short")).status_code == 200
    assert client.post(link, sign_up_form("Bo")).status_code == 302
    assert Client().post(link, sign_up_form("Cy")).status_code == 403
    assert Invitation.objects.get().used_by.username == "Bo"


def test_an_invitation_expires(db, client, settings):
    settings.SIGN_UP = "invite"
    link = run("invite").removeprefix("http://localhost:8000")
    Invitation.objects.update(expires=timezone.now())
    assert client.get(link).status_code == 403


def test_two_who_share_an_invitation_get_one_account(at_once, settings):
    settings.SIGN_UP = "invite"
    body = {"password": PASSWORD, "invitation": Invitation().issue()}
    at_once(*[lambda name=name: anonymously("sign-up/", username=name, **body) for name in "ab"])
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "page", ["/troops/new/", "/carry/", f"/rulebooks/{starter_id()}/fork/", "/battles/new/elite/"]
)
def test_without_guests_a_change_leads_to_sign_in_and_back(ana, client, settings, page):
    settings.GUESTS = False
    form = {"do": '{"game": "elite", "heroes": ["Ana"]}'}
    asked = client.post(page, form, headers={"Referer": "http://testserver/armory/?q=1"})
    back = client.post(asked.url, {"username": "Ana", "password": PASSWORD})
    assert (back.url, User.objects.count()) == ("/armory/?q=1", 1)


def test_without_guests_htmx_and_the_api_are_told_so(db, client, settings):
    settings.GUESTS = False
    answer = client.post("/troops/new/", headers={"HX-Request": "true"})
    assert answer["HX-Redirect"] == "/account/sign-in/?next=/"
    assert refusal(anonymously("guests/")) == (403, "forbidden")
