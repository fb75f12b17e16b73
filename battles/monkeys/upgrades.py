"""Each step takes stored JSON to the next format. It knows the rules of its own day, not today's,
so a step that has been released never changes."""

from typing import Any

from rulebooks.catalogue import Rulebook


def add_working(entry: dict[str, Any], book: Rulebook) -> None:
    """An entry of format 1 has no wound totals and no morale target."""
    for event in entry["events"]:
        if event["type"] == "morale_tested":
            event["target"] = book.battle.morale_target
        for shot in event["shots"] if event["type"] == "attacked" else ():
            if shot["wound"] is not None:
                shot["wound_total"] = shot["wound"] + (event["attack_score"] or 0) - shot["defense"]
