"""A battle's screen: its game's parts, and the latest of its log."""

from typing import Any

from battles import log
from battles.access import Sitting
from battles.engine import State
from battles.live.parts import Layout, Part, Viewer, digest_of
from battles.pages import pages_of


def lay_out(sitting: Sitting, state: State, viewer: Viewer, recent: list[log.LogEntry]) -> Layout:
    battle = sitting.battle
    pages = pages_of(battle.game)
    lines = [
        Part(f"entry-{entry.seq}", "battles/parts.html#entry", entry.line, "li")
        for entry in recent[: pages.log_lines]
    ]
    parts = pages.parts(state, battle.book, viewer) | {
        "log": Part("log", "battles/parts.html#recent-entries", lines)
    }
    parts |= pages.news(sitting, recent, state)
    frame = (state.status, battle.is_sealed, state.title, viewer.seats, pages.frame(state))
    return Layout(digest_of(repr(frame).encode()), parts)


def context(
    sitting: Sitting,
    viewer: Viewer,
    state: State | None = None,
    recent: list[log.LogEntry] | None = None,
) -> dict[str, Any]:
    """For a page of parts. By default it shows the battle as it stands."""
    battle, state = sitting.battle, state or sitting.state
    recent = recent or log.narrated(sitting, sitting.recent)
    layout = lay_out(sitting, state, viewer, recent)
    return {
        "sitting": sitting,
        "battle": battle,
        "state": state,
        "book": battle.book,
        "version": battle.rulebook_id,
        "frame": layout.frame,
        "parts": layout.parts,
    }
