from typing import Any

from msgspec.structs import replace

from core.shapes import to_json
from rulebooks.starter import starter

_BOOK = starter()
SMALL_RULEBOOK = replace(
    _BOOK,
    name="Baboons only",
    species={"baboon": _BOOK.species["baboon"]},
    weapons={"assault-rifle": _BOOK.weapons["assault-rifle"]},
    armor={},
    accessories={},
    vehicles={},
    talents={},
)
_CORK = {"name": "Cork Vest", "cost": 1, "source": "house", "armor": 1, "slots": 0.5}

EXAMPLES: dict[str, dict[str, Any]] = {
    "import_rulebook": {"A small rulebook": {"text": to_json(SMALL_RULEBOOK)}},
    "fork_rulebook": {"A club's own": {"name": "Club rules"}},
    "update_draft": {"Put it away": {"discarded": True}},
    "edit_draft": {"Add armor": {"type": "set", "section": "armor", "key": "cork", "value": _CORK}},
    "publish_draft": {"As it stands": {}},
}
