"""Server-sent events from the real application."""

import gzip
import json
import re
from contextlib import ExitStack
from urllib.request import Request, urlopen

import pytest

from accounts.models import Token
from battles.models import Battle
from battles.writer import battle_changed
from core import streams
from tests.cast import Person, refusal


class Stream:
    def __init__(self, response):
        self.response = response

    def next(self):
        """The next event's id and data, or None once the server has ended the stream."""
        fields = {}
        for line in self.response:
            name, _, value = line.decode().rstrip("\n").partition(": ")
            fields[name] = value
            if line == b"\n" and "data" in fields:
                return int(fields["id"]), json.loads(fields["data"])
        return None

    def ids(self, count):
        return [self.next()[0] for _ in range(count)]


@pytest.fixture
def listen(site):
    with ExitStack() as open_streams:

        def open_stream(path, person=None, **headers):
            if person:
                headers["Authorization"] = f"Bearer {person.token}"
            request = Request(site + path, headers=headers)
            return Stream(open_streams.enter_context(urlopen(request, timeout=20)))

        yield open_stream


def route(battle):
    return f"/api/v1/battles/{battle['id']}/stream/"


def test_each_new_entry_reaches_every_listener(listen, owner):
    battle = owner.battle(visibility="link")
    listeners = [listen(route(battle), owner), listen(route(battle))]
    assert listeners[0].response.headers["Content-Type"] == "text/event-stream"
    assert streams.HANDOVER not in listeners[0].response.headers
    owner.play(battle, "start_turn")
    entry = {
        "seq": 1,
        "seat": "a",
        "events": [{"type": "turn_started", "platoon": "a1", "round": 1}],
    }
    assert [listener.next() for listener in listeners] == [(1, entry)] * 2


def test_a_stream_resumes_after_the_last_event_with_none_lost_or_doubled(
    listen, owner, monkeypatch
):
    monkeypatch.setattr("battles.live.feeds.ENTRIES_AT_ONCE", 2)
    battle = owner.battle()
    for type in ["start_turn", "end_turn"] * 3:
        owner.play(battle, type)
    stream = listen(route(battle), owner, **{"Last-Event-ID": "1"})
    owner.play(battle, "undo")
    assert stream.ids(6) == [2, 3, 4, 5, 6, 7]
    assert refusal(owner.get(f"battles/{battle['id']}/stream/?after=x")) == (400, "malformed")


def test_taps_at_the_same_moment_all_count_and_arrive_in_order(listen, owner, at_once):
    battle = owner.battle()
    stream, turn = listen(route(battle), owner), owner.play(battle, "start_turn")["turn"]
    squads = [f"a1s{number}" for number in (1, 2, 3, 4)] * 2
    at_once(
        *(lambda id=id: owner.play(battle, "move", squad=id, expected_turn=turn) for id in squads)
    )
    assert stream.ids(9) == list(range(1, 10))


def test_a_change_whose_wake_up_is_lost_still_arrives(listen, owner, monkeypatch):
    battle = owner.battle()
    stream = listen(route(battle), owner)
    owner.play(battle, "start_turn")
    stream.next()
    monkeypatch.setattr(battle_changed, "send", lambda *args, **kwargs: None)
    owner.play(battle, "end_turn")
    assert stream.ids(1) == [2]


def test_a_stream_ends_when_its_battle_is_made_private(listen, owner, stranger):
    battle = owner.battle(visibility="link")
    watcher, player = listen(route(battle), stranger), listen(route(battle), owner)
    owner.patch(f"battles/{battle['id']}/", visibility="private")
    owner.play(battle, "start_turn")
    assert (watcher.next(), player.ids(1)) == (None, [1])


def test_a_stream_ends_when_its_battle_is_deleted(listen, owner):
    battle = owner.battle()
    stream = listen(route(battle), owner)
    owner.play(battle, "start_turn")
    stream.next()
    Battle.objects.all().delete()
    assert stream.response.readline() == b""


def test_a_stream_ends_once_its_token_has(listen, monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0.02)
    person = Person()
    stream = listen(route(person.battle()), person)
    Token.objects.all().delete()
    assert stream.next() is None


def test_a_page_is_sent_only_the_parts_that_changed_and_a_spectator_no_buttons(listen, owner):
    battle = owner.battle(visibility="link")
    owner.play(battle, "start_turn")
    stream = listen(f"{battle['page']}updates/")
    stream.ids(2)
    owner.play(battle, "move", squad="a1s2")
    _, update = stream.next()
    parts = [re.search('id="(.+?)"', html)[1] for html in update["html"]]
    assert parts == ["squad-a1s2", "log", "news"]
    assert "1 action left" in update["html"][0]
    assert "<button" not in "".join(update["html"])
    page = Person().browser.get(battle["page"]).text
    assert update["check"] == sum(map(int, re.findall(r'data-digest="(\d+)"', page)))


def test_a_tap_meant_for_an_earlier_turn_is_refused_only_if_it_lapses(owner):
    battle = owner.battle()
    turn = owner.play(battle, "start_turn")["turn"]
    owner.play(battle, "end_turn", start_next=True, expected_turn=turn)
    assert refusal(owner.command(battle, "end_turn", expected_turn=turn)) == (409, "stale")
    assert owner.play(battle, "mark_empty", weapon="a1s1p1w1", expected_turn=turn)["seq"] == 3


def test_a_new_stream_says_where_it_starts(owner):
    battle = owner.battle()
    owner.play(battle, "start_turn")
    assert owner.get(f"battles/{battle['id']}/stream/").content == b"retry: 1000\nid: 1\n\n"


def test_a_screen_is_compressed_for_a_browser_that_takes_it(owner):
    page = owner.battle(map=True)["page"]
    plain = owner.browser.get(page).content
    packed = owner.browser.get(page, headers={"Accept-Encoding": "gzip"}).content
    assert (len(gzip.decompress(packed)), len(packed) < len(plain) / 4) == (len(plain), True)
