"""The commands can be given in order, in the first of the battles."""

from typing import Any

_BATTLE = {"game": "monkeys", "troops": ["red-fangs", "canopy-guard"]}
_ATTACK = {"type": "attack", "weapons": ["a1s2p1w1", "a1s2p2w1"], "target": "b1s3"}

EXAMPLES: dict[str, dict[str, Any]] = {
    "create_battle": {
        "Monkeys: two example troops": _BATTLE,
        "Monkeys: on a map, against the computer": _BATTLE | {"computer": {"b": "recruit"}},
    },
    "give_command": {
        "Monkeys: start a turn": {"type": "start_turn", "platoon": "a1"},
        "Monkeys: attack": _ATTACK,
        "Monkeys: end the turn": {"type": "end_turn"},
    },
    "preview_attack": {"Two rifles at a squad": _ATTACK},
    "measure_move": {"On a map": {"type": "move", "squad": "a1s2", "toward": [24, 36]}},
}
