from typing import Any

EXAMPLES: dict[str, dict[str, Any]] = {
    "compare_ammo": {
        "Rifles at baboons in vests": {
            "shooters": [{"count": 5, "species": "baboon", "weapon": "assault-rifle"}],
            "targets": [{"count": 5, "species": "baboon", "armor": ["bulletproof-vest"]}],
        }
    },
    "advise_troop": {"Against an example troop": {"enemy": "canopy-guard"}},
    "create_simulation": {
        "A duel": {"kind": "duel", "troop": "red-fangs", "opponent": "canopy-guard", "games": 20},
        "A rulebook's balance": {"kind": "balance", "rulebook": "latest"},
    },
}
