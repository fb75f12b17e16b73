"""What a battle's streams carry: log entries for programs, and changed parts for pages."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property
from msgspec import Struct

from battles.access import Sitting, battle_with
from battles.live import parts, screens
from battles.live.parts import Layout, Viewer
from battles.log import LogEntry, narrated
from battles.models import Battle
from core.errors import Malformed
from core.shapes import whole_number
from core.streams import PAGE_PING, Listener, event, stream_response

ENTRIES_AT_ONCE = 500
API, TABLE, DISPLAY = "api", "table", "display"


class StreamedEntry(Struct):
    seq: int
    seat: str | None
    events: Sequence[Any]


class Update(Struct, omit_defaults=True):
    """`own` says that this user made the change, perhaps on another device."""

    seq: int
    check: int | None = None
    html: list[str] = []
    news: str = ""
    own: bool = False


def entry_stream(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    after = request.headers.get("Last-Event-ID") or request.GET.get("after")
    if after and whole_number(after) is None:
        raise Malformed("Last-Event-ID, or `after`, must be the seq of an entry.", path="?after")
    seq = min(int(after), sitting.battle.seq) if after else sitting.battle.seq
    listener = Listener(sitting.battle.pk, seq, sitting.user_id, API)
    missed = _Reading(sitting).news_for(listener)
    return stream_response(listener, missed or b"", after=seq)


def page_stream(sitting: Sitting, view: str) -> HttpResponse:
    battle = sitting.battle
    listener = Listener(battle.pk, battle.seq, sitting.user_id, view, PAGE_PING)
    return stream_response(listener, event(battle.seq, Update(battle.seq)))


class BattleFeed:
    def latest(self, topics: Sequence[str]) -> dict[str, int]:
        return dict(Battle.objects.filter(pk__in=topics).values_list("pk", "seq"))

    def advance(self, topic: str, listeners: Sequence[Listener]) -> list[bytes | None]:
        battle = battle_with(topic)
        if battle is None:
            return [None] * len(listeners)
        return list(map(_Reading(Sitting(battle, None)).news_for, listeners))


class _Reading:
    """One look at a battle, shared by all who listen to it."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._battle = sitting, sitting.battle
        self._entries: dict[int, tuple[int, bytes]] = {}
        self._layouts: dict[Viewer, Layout] = {}

    def news_for(self, listener: Listener) -> bytes | None:
        sitting = self._sitting.of(listener.user).as_shown()
        if not sitting.may_watch:
            return None
        if listener.view == API:
            if listener.seq not in self._entries:
                self._entries[listener.seq] = self._read_entries(listener.seq)
            listener.seq, chunk = self._entries[listener.seq]
            return chunk
        # Sealing changes the screen, and adds nothing to the log.
        if listener.memory and listener.seq == self._battle.seq and not self._battle.is_sealed:
            return b""
        viewer = Viewer(tuple(sitting.seats)) if listener.view == TABLE else Viewer(is_display=True)
        layout, version = self._layout_for(viewer), self._battle.rulebook_id
        changed = layout.changed_since(listener.memory or layout.digests)
        update = Update(self._battle.seq, layout.check, [parts.render(p, version) for p in changed])
        if authors := [
            entry.author_id for entry in self._sitting.recent if entry.seq > listener.seq
        ]:
            update.news = self._recent[0].summary
            update.own = bool(listener.user) and listener.user in authors
        listener.seq, listener.memory = self._battle.seq, layout.digests
        return event(self._battle.seq, update)

    @cached_property
    def _recent(self) -> list[LogEntry]:
        return narrated(self._sitting, self._sitting.recent)

    def _layout_for(self, viewer: Viewer) -> Layout:
        if viewer not in self._layouts:
            state = self._sitting.state
            self._layouts[viewer] = screens.lay_out(self._sitting, state, viewer, self._recent)
        return self._layouts[viewer]

    def _read_entries(self, seq: int) -> tuple[int, bytes]:
        chunks, game = [], self._battle.game
        if seq < self._battle.seq:
            for entry in self._sitting.entries.filter(seq__gt=seq).order_by("seq")[
                :ENTRIES_AT_ONCE
            ]:
                seq = entry.seq
                chunks.append(
                    event(seq, StreamedEntry(seq, entry.seat or None, entry.record(game).events))
                )
        return seq, b"".join(chunks)
