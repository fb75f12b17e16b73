"""The commands can be given in order, in the game that is made here."""

from typing import Any

from core.shapes import to_json
from rulebooks.api_examples import SMALL_RULEBOOK

_JOINED = {"type": "hero_joined", "hero": "h1", "name": "Scout"}
_FILE = {
    "format": 1,
    "game": "elite",
    "entries": [{"time": "2026-01-01T19:00:00Z", "events": [_JOINED]}],
    "rulebook": SMALL_RULEBOOK,
}

EXAMPLES: dict[str, dict[str, Any]] = {
    "create_battle": {"ELITE: two heroes": {"game": "elite", "heroes": ["Scout", "Medic"]}},
    "give_command": {
        "ELITE: draw a weapon": {"type": "equip", "hero": "h1", "name": "Minigun"},
        "ELITE: fire it": {"type": "activate", "weapon": "w1"},
        "ELITE: reload at a crate": {"type": "search", "hero": "h1", "at_crate": True},
    },
    "import_battle": {"An ELITE game that has just begun": {"text": to_json(_FILE)}},
    "keep_card": {
        "A weapon": {"name": "Minigun", "card": {"range": 4, "hit_dice": 3, "to_hit": 4}}
    },
}
