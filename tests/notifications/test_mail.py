import re
from datetime import timedelta
from smtplib import SMTPAuthenticationError
from urllib.parse import urlsplit

import environ
import pytest
from django.test import Client
from django.utils import timezone

from notifications.reminders import remind
from tests.accounts.people import PASSWORD
from tests.campaigns.club import Club
from tests.cast import refusal
from tests.hosting.clients import Guest
from tests.servers import Server, wait_until
from tests.tasks import run_tasks

ACCOUNT = {"username": "bo", "password": PASSWORD, "email": "bo@example.org"}


@pytest.fixture
def inbox(db, smtp, settings, monkeypatch):
    for name, value in environ.Env.email_url_config(smtp.url).items():
        setattr(settings, name, value)
    settings.SENDS_MAIL = True
    monkeypatch.setenv("SSL_CERT_FILE", smtp.trusted)
    return smtp.inbox


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now())

    def minutes(count):
        for _ in range(count // 5):
            time_machine.shift(timedelta(minutes=5))
            run_tasks()

    return minutes


def links(mail):
    return [urlsplit(url).path for url in re.findall(r"http://\S+/\S+", mail.get_content())]


def ask_for_mail(person, inbox):
    person.make("sign-up/", ACCOUNT)
    assert person.make("me/reminders/", {"on": True}) == {"status": "unverified"}
    run_tasks()
    return links(inbox.pop())[0]


def subscribe(person, inbox):
    assert Client().post(ask_for_mail(person, inbox)).status_code == 200
    assert person.get("me/reminders/").json() == {"status": "on"}


def test_all_that_waits_comes_in_one_mail_once_and_one_click_stops_it(inbox, wait):
    club = Club().start()
    club.olga.order("describe", name="Ñandú <War> & Peace")
    subscribe(club.bo, inbox)
    battle = club.meet()
    wait(15)
    assert inbox == []
    wait(120)
    (mail,) = inbox
    assert (mail["To"], mail["Subject"]) == ("bo@example.org", "2 things wait for you in Bandolier")
    assert "Fight Ana for B1\r\nÑandú <War> & Peace" in mail.get_content()
    assert links(mail)[:2] == [f"{club.bo.page}battles/{battle}/", club.bo.page]

    club.ana.report(battle)
    wait(45)
    assert inbox[1]["Subject"].strip().startswith("Ñandú <War> & Peace: Confirm the result of")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stop, program = urlsplit(mail["List-Unsubscribe"].strip(" <>")).path, Client(True)
    assert program.get(stop).status_code == 200
    assert club.bo.get("me/reminders/").json() == {"status": "on"}
    assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    club.olga.order("next_turn", confirm=True)
    wait(60)
    assert len(inbox) == 2


def test_a_live_game_sends_none_until_it_stops(inbox, wait, owner, member):
    subscribe(member, inbox)
    battle = owner.battle(keep=True)
    member.make("battles/join/", {"code": battle["code"], "seat": "b"})
    for player, platoon in [(owner, "a1"), (member, "b1")] * 3 + [(owner, "a1")]:
        player.play(battle, "start_turn", platoon=platoon)
        wait(15)
        player.play(battle, "end_turn")
        wait(10)
    assert inbox == []
    wait(35)
    assert [links(mail)[0] for mail in inbox] == [battle["page"]]


def test_nothing_goes_to_an_address_that_is_not_verified(inbox, wait):
    club = Club().start()
    assert refusal(club.bo.post("me/reminders/", {"on": True})) == (409, "no-mail")
    link = ask_for_mail(club.bo, inbox)
    assert Client().get(link).status_code == 200
    club.meet()
    wait(60)
    Client().post(link)
    club.bo.make("me/email/", {"password": PASSWORD, "email": "other@example.org"})
    wait(60)
    assert (inbox, Client().post(link).status_code) == ([], 404)


def test_a_mail_that_the_server_refused_is_sent_later(inbox, wait, settings, time_machine):
    club = Club().start()
    subscribe(club.bo, inbox)
    wait(20)
    time_machine.shift(timedelta(minutes=20))
    right, settings.EMAIL_HOST_PASSWORD = settings.EMAIL_HOST_PASSWORD, "wrong"
    with pytest.raises(SMTPAuthenticationError):
        remind.call(club.bo.user.pk)
    settings.EMAIL_HOST_PASSWORD = right
    wait(60)
    assert len(inbox) == 1


@pytest.mark.thorough
def test_a_real_site_sends_through_the_server_that_its_setting_names(smtp, tmp_path):
    variables = {"EMAIL_URL": smtp.url, "SSL_CERT_FILE": smtp.trusted}
    with Server(tmp_path, tasks=True, BANDOLIER_MAIL_FROM="club@example.org", **variables) as site:
        bo = Guest(site.ready().port)
        bo.make("sign-up/", **ACCOUNT)
        bo.make("me/reminders/", on=True)
        (mail,) = wait_until(lambda: smtp.inbox)
    assert (mail["From"], mail["To"]) == ("club@example.org", "bo@example.org")
    assert f"{site.site}/account/reminders/verify/" in mail.get_content()
