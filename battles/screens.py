"""The parts of either game's screen."""

from typing import Any

from battles import log
from battles.access import Sitting
from battles.elite import pages as elite_pages
from battles.engine import State
from battles.games import ELITE, MONKEYS
from battles.monkeys.pages import table as monkeys_pages
from battles.parts import Layout, Part, Viewer, digest_of

_PAGES: dict[str, Any] = {MONKEYS.key: monkeys_pages, ELITE.key: elite_pages}


def lay_out(sitting: Sitting, state: State, viewer: Viewer, recent: list[log.LogEntry]) -> Layout:
    battle = sitting.battle
    pages = _PAGES[battle.game_key]
    lines = [
        Part(f"entry-{entry.seq}", "battles/parts.html#entry", entry.line, "li")
        for entry in recent[: pages.LOG_LINES]
    ]
    parts = pages.parts(state, battle.book, viewer) | {
        "log": Part("log", "battles/parts.html#recent-entries", lines)
    }
    frame = (state.status, state.title, viewer.seats, pages.frame(state))
    return Layout(digest_of(repr(frame).encode()), parts)


def context(
    sitting: Sitting,
    viewer: Viewer,
    state: State | None = None,
    recent: list[log.LogEntry] | None = None,
) -> dict[str, Any]:
    """For a page of parts. By default it shows the battle as it stands."""
    battle, state = sitting.battle, state or sitting.state
    recent = recent or log.told(sitting, sitting.recent)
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
