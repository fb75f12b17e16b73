from typing import Any

import msgspec

from roster.sources import example_file

_TROOP = {"A legal troop": msgspec.to_builtins(example_file("red-fangs"))}
_TEXT = """\
Troop: Night Shift
Squad: Alpha
Baboon Sergeant: Assault Rifle (AP)
4x Baboon
"""
_LIST = {"A typed list": {"text": _TEXT}}

EXAMPLES: dict[str, dict[str, Any]] = {
    "check_troop": _TROOP,
    "create_troop": _TROOP,
    "check_import": _LIST,
    "import_troop": _LIST,
    "update_troop": {"Share it by its link": {"visibility": "link"}},
    "edit_troop": {
        "Add a platoon": {"type": "add_platoon", "species": "baboon"},
        "Set the budget": {"type": "set_budget", "budget": 500},
    },
    "save_loadout": {
        "A rifle with a spare": {
            "name": "Rifleman",
            "loadout": {
                "weapons": [{"weapon": "assault-rifle", "spares": ["ap"]}],
                "armor": ["helmet"],
            },
        }
    },
}
