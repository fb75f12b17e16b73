import re

from django.contrib import admin
from django.urls import reverse

from accounts.models import Invitation, User
from roster.models import Troop
from tests.accounts.people import sign_up_form

USERS = "/admin/accounts/user/"


def link_in(response):
    return re.search(r"<code>http://testserver(\S+)</code>", response.text)[1]


def test_every_list_search_and_row_opens(host):
    host.troop()
    host.battle()
    Invitation().issue()
    for model in admin.site._registry:
        page = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        rows = [f"{page}{row.pk}/change/" for row in model.objects.all()[:1]]
        for address in (page, f"{page}?q=red", *rows):
            assert host.browser.get(address).status_code == 200, address


def test_others_are_sent_to_the_sites_own_sign_in(ana):
    assert "can't open the admin" in ana.browser.get("/admin/", follow=True).text


def test_the_host_makes_invitations_and_reset_links(host, ana, client, settings):
    settings.SIGN_UP = "invite"
    form = {"expires_0": "2999-01-01", "expires_1": "00:00"}
    invitation = link_in(host.browser.post("/admin/accounts/invitation/add/", form))
    assert client.post(invitation, sign_up_form("Bo")).status_code == 302
    action = {"action": "make_reset_links", "_selected_action": ana.user.pk}
    reset = link_in(host.browser.post(USERS, action))
    assert "For <b>Ana</b>" in client.get(reset, follow=True).text


def test_the_host_adds_a_user_but_no_twin(host):
    for name in ("Émile", "émile", "HOST"):
        host.browser.post(f"{USERS}add/", sign_up_form(name) | {"usable_password": "true"})
    assert sorted(user.username for user in User.objects.all()) == ["Host", "Émile"]


def test_the_host_deletes_users_who_own_things(host, owner, member):
    for person in (owner, member):
        person.troop()
    host.browser.post(f"{USERS}{owner.user.pk}/delete/", {"post": "yes"})
    action = {"action": "delete_selected", "_selected_action": member.user.pk, "post": "yes"}
    host.browser.post(USERS, action)
    assert (User.objects.get(), Troop.objects.count()) == (host.user, 0)


def test_the_host_can_share_or_hide_but_not_rewrite(host, owner, stranger):
    for kind, route, made in (
        ("roster/troop", "troops", owner.troop()),
        ("battles/battle", "battles", owner.battle()),
    ):
        form = {"visibility": "public", "name": "Changed", "title": "Changed"}
        host.browser.post(f"/admin/{kind}/{made['id']}/change/", form)
        seen = stranger.get(f"{route}/{made['id']}/")
        assert (seen.status_code, "Changed" in seen.text) == (200, False)
