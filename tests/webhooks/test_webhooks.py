"""Every name here is resolved by a stand-in, to a receiver of the test's own on loopback."""

import json
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import pytest
import standardwebhooks
import trustme
from django.utils import timezone

from tests.campaigns.club import Player
from tests.cast import refusal
from tests.tasks import run_tasks
from webhooks import deliveries, transport

LOOPBACK = ip_address("127.0.0.1")
PINGS = "@everyone <@123> <!channel> [a](b) *x*"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.headers, body))
        self.send_response(status := self.server.statuses.pop(0) if self.server.statuses else 204)
        self.send_header("Location", "/elsewhere")
        with suppress(OSError):
            for _ in range(40 * (status == 202)):
                self.send_header("Drip", "1")
                self.flush_headers()
                time.sleep(0.05)
            self.end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def receiving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True) if tls else server.socket
        server.posts, server.statuses = [], []
        server.url = f"http{'s' * bool(tls)}://hooks.test:{server.server_port}/token/abcdefgh"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def lookups(monkeypatch, settings):
    asked = []
    monkeypatch.setattr(transport, "resolve", lambda host: asked.append(host) or [LOOPBACK])
    settings.WEBHOOK_NETWORKS = ["127.0.0.1/32"]
    return asked


@pytest.fixture
def receiver(lookups):
    with receiving() as server:
        yield server


@pytest.fixture
def olga(db):
    olga = Player("Olga")
    olga.enter(olga.make("campaigns/", {"name": "Banana War", "map": [0, 0]}))
    return olga


def hook(olga, url, **fields):
    return olga.make(f"{olga.path}webhooks/", {"url": url, **fields})


def results(olga, webhook):
    rows = olga.listed(f"webhooks/{webhook['id']}/deliveries/")
    return [(row["status"], row["attempts"], row["result"]) for row in rows]


def test_news_is_signed_and_sent_by_a_task_to_the_address_that_was_checked(olga, receiver, lookups):
    webhook = hook(olga, receiver.url)
    olga.order("next_turn")
    assert olga.refused("next_turn", turn=0) == (409, "stale")
    assert receiver.posts == []
    run_tasks()
    ((headers, body),) = receiver.posts
    event = standardwebhooks.Webhook(webhook["secret"]).verify(body, dict(headers))
    assert event["type"] == "campaign.next_turn"
    assert event["data"]["activity"] == olga.listed("activity/")[0]
    assert (lookups, headers["Host"]) == (["hooks.test"], f"hooks.test:{receiver.server_port}")
    assert results(olga, webhook) == [("sent", 1, "It answered 204.")]
    assert olga.listed("webhooks/") == [
        {"id": webhook["id"], "label": "hooks.test/…efgh", "style": "standard"}
    ]


def test_a_name_pings_no_one_in_a_chat(olga, receiver):
    for style in ("discord", "slack"):
        hook(olga, f"{receiver.url}/{style}", style=style)
    Player(PINGS).join(olga)
    run_tasks()
    discord, slack = (json.loads(body) for _, body in receiver.posts)
    link = f"\n<http://testserver{olga.page}>"
    escaped = r"\@everyone \<\@123\> \<!channel\> \[a\](b) \*x\*"
    assert discord["content"] == f"Banana War: {escaped} joined.{link}"
    assert discord["allowed_mentions"] == {"parse": []}
    escaped = "@everyone &lt;@123&gt; &lt;!channel&gt; [a](b) *x*"
    assert slack["text"] == f"Banana War: {escaped} joined.{link}"
    assert (slack["link_names"], slack["mrkdwn"]) == (False, False)


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        ([500, 429], ("sent", 3, "It answered 204.")),
        ([500] * 9, ("failed", 7, "It answered 500.")),
        ([410], ("failed", 1, "It answered 410.")),
        ([307], ("failed", 1, "It answered 307, a redirect, which is not followed.")),
    ],
)
def test_it_is_tried_again_under_one_id(olga, receiver, time_machine, statuses, expected):
    time_machine.move_to(timezone.now())
    webhook, receiver.statuses = hook(olga, receiver.url), list(statuses)
    olga.order("next_turn")
    assert run_tasks() == 1
    for _ in range(9):
        time_machine.shift(timedelta(hours=7))
        run_tasks()
    assert results(olga, webhook) == [expected]
    assert len(receiver.posts) == expected[1]
    assert len({headers["webhook-id"] for headers, _ in receiver.posts}) == 1


def test_a_receiver_that_drips_is_cut_off(olga, receiver, monkeypatch):
    monkeypatch.setattr(transport, "SECONDS", 0.5)
    webhook, receiver.statuses = hook(olga, receiver.url), [202]
    olga.order("next_turn")
    run_tasks()
    assert results(olga, webhook) == [("waiting", 1, "It gave no answer in 0.5 seconds.")]


def test_a_name_that_leads_to_the_hosts_own_network_gets_nothing(olga, receiver, settings):
    webhook, settings.WEBHOOK_NETWORKS = hook(olga, receiver.url), []
    olga.order("next_turn")
    run_tasks()
    ((status, _, result),) = results(olga, webhook)
    assert (receiver.posts, status, "not on the public internet" in result) == ([], "failed", True)
    by_number = {"url": receiver.url.replace("hooks.test", "127.0.0.1")}
    assert refusal(olga.post(f"{olga.path}webhooks/", by_number)) == (409, "not-public")


def test_which_addresses_are_public():
    private = "10.1.2.3 172.16.0.1 192.168.1.1 127.0.0.9 169.254.0.9 100.64.0.1 0.0.0.0 224.0.0.9"
    private += " ::1 :: fe80::1 fd00::1 ff0e::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [each for each in private.split() if transport.is_allowed(ip_address(each))] == []
    assert all(transport.is_allowed(ip_address(each)) for each in ("11.0.0.1", "2a00::1"))


@pytest.mark.parametrize(("name", "status"), [("hooks.test", "sent"), ("other.test", "waiting")])
def test_a_certificate_must_be_for_the_name(olga, lookups, monkeypatch, tmp_path, name, status):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with receiving(tls) as receiver:
        webhook = hook(olga, receiver.url)
        olga.make(f"{olga.path}webhooks/{webhook['id']}/deliveries/")
        run_tasks()
    assert (results(olga, webhook)[0][0], len(receiver.posts)) == (status, status == "sent")


@pytest.mark.parametrize("url", ["", "hooks.test/x", "ftp://hooks.test/", "http://a b.test/"])
def test_what_is_no_web_address_is_refused(olga, url):
    assert olga.post(f"{olga.path}webhooks/", {"url": url}).json()["path"] == "/url"


def test_webhooks_and_their_lists_are_bounded(olga, receiver, monkeypatch):
    monkeypatch.setattr(deliveries, "KEPT", 2)
    first, *_ = (hook(olga, f"{receiver.url}{number}") for number in range(5))
    assert refusal(olga.post(f"{olga.path}webhooks/", {"url": receiver.url})) == (409, "too-many")
    for _ in range(3):
        olga.order("next_turn")
    assert len(results(olga, first)) == 2
    olga.request("DELETE", f"{olga.path}webhooks/{first['id']}/")
    run_tasks()
    assert len(receiver.posts) == 4 * 2
