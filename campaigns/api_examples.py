from typing import Any

EXAMPLES: dict[str, dict[str, Any]] = {
    "create_campaign": {
        "On a map": {"name": "Banana War", "player": "Olga", "map": [6, 6]},
        "A league": {"name": "Winter League", "map": [0, 0], "rules": {"total": 1000}},
        "A tournament": {"name": "Friday Open", "kind": "tournament", "rules": {"total": 400}},
    },
    "join_campaign": {"By invitation": {"invitation": "INVITATION", "player": "Bo"}},
    "give_order": {
        "Enroll an example troop": {"type": "enroll", "troop": "red-fangs"},
        "Start the next turn": {"type": "next_turn", "confirm": True},
    },
}
