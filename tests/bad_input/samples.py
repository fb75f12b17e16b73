"""One request that works for every route, command, edit and order. The fuzzers start from these."""

from typing import NamedTuple

from tests.access.routes import API, route_of
from tests.access.rows import Upload
from tests.access.table import ARMOR, ROWS
from tests.access.test_access import filled
from tests.access.world import World
from tests.bad_input.damage import BATTLE_IDS
from tests.cast import example

AIM = {"weapons": ["a1s2p1w1"], "target": "b1s3"}

# The commands that bring each battle about, and then those that work in it.
MONKEYS = {
    "deploying": (
        {},
        {
            "set_table": {"scenario": "ambush"},
            "paint": {"terrain": "cover", "squares": [[9, 30]]},
            "scatter_terrain": {},
            "place": {"to": {"a1s1p1": [9, 9]}},
            "place_point": {"point": "v1", "at": [9, 30]},
            "start_turn": {"platoon": "a1"},
        },
    ),
    "fighting": (
        {
            "start_turn": {"platoon": "a1"},
            "embark": {"primates": ["a1s4p1"], "vehicle": "a1s4v2"},
            "set_actions": {"squad": "a1s4", "left": 3},
            "mark_empty": {"weapon": "a1s2p3w1"},
            "add_cloud": {"platoon": "a1", "squads": ["a1s3"]},
            "set_tracer": {"unit": "a1s3p1", "target": "b1s2"},
            "undo": {},
        },
        {
            "end_turn": {},
            "move": {"squad": "a1s2", "to": {"a1s2p1": [9, 9]}},
            "embark": {"primates": ["a1s4p2"], "vehicle": "a1s4v2"},
            "disembark": {"primates": ["a1s4p1"]},
            "attack": AIM,
            "record_attack": AIM | {"outcomes": {"b1s3p1": "wia"}},
            "smoke": {"weapon": "a1s1p3w1", "at": [9, 9]},
            "mark_empty": {"weapon": "a1s2p2w1"},
            "reload": {"weapon": "a1s2p2w1", "spare": "inc"},
            "reload_squad": {"squad": "a1s2"},
            "morale": {"squad": "b1s3"},
            "special_order": {"squad": "a1s2"},
            "add_cloud": {"platoon": "a1", "at": [9, 9]},
            "set_cloud": {"cloud": "c5", "at": [9, 9]},
            "lift_cloud": {"cloud": "c5"},
            "set_condition": {"unit": "b1s3p1", "condition": "stunned"},
            "set_weapon": {"weapon": "a1s2p2w1", "ammo": "ap"},
            "set_tracer": {"unit": "a1s3p1", "target": "b1s3"},
            "set_actions": {"squad": "a1s2", "left": 1},
            "hold_point": {"point": "v1", "side": "a"},
            "finish": {"winner": "a"},
            "concede": {"side": "b"},
            "undo": {},
            "redo": {},
        },
    ),
    "ambushed": (
        {"set_table": {"scenario": "ambush"}, "start_turn": {}, "end_turn": {"start_next": True}},
        {"escape": {"squad": "b1s2"}},
    ),
    "finished": (
        {
            "start_turn": {"platoon": "a1"},
            "set_condition": {"unit": "b1s3p1", "condition": "wia"},
            "finish": {},
        },
        {
            "roll_injuries": {"side": "b", "pile": "ordinary"},
            "set_injuries": {"unit": "b1s3p1"},
        },
    ),
}
ELITE = {
    "waiting": (
        {"wound": {"hero": "h1"}, "undo": {}},
        {
            "equip": {"hero": "h1", "name": "Minigun"},
            "discard": {"weapon": "h1w"},
            "hand_over": {"weapon": "h1w", "hero": "h2"},
            "wound": {"hero": "h1"},
            "lose_die": {"hero": "h1"},
            "next_phase": {},
            "set_phase": {"phase": "end"},
            "start_clock": {},
            "forbid_search": {},
            "finish": {"won": True},
            "set_options": {"four_way": True},
            "paint_walls": {"squares": [[1, 1]]},
            "place_start": {"at": [1, 1]},
            "place_crate": {"crate": 1, "at": [4, 4]},
            "place_hero": {"hero": "h1", "at": [1, 1]},
        },
    ),
    "running": (
        {"set_options": {"app_dice": False}, "start_clock": {}},
        {
            "activate": {"weapon": "h1w"},
            "search": {"hero": "h1"},
            "pause_clock": {},
            "shorten_clock": {"seconds": 5},
            "reset_clock": {},
            "move_hero": {"hero": "h1", "to": [4, 4]},
            "push_crate": {"hero": "h1", "crate": 1, "to": [7, 4]},
        },
    ),
    "rolling": (
        {
            "set_options": {"app_dice": True},
            "start_clock": {},
            "roll_dice": {"hero": "h1", "faces": ["move", "hand", "search", "move"]},
        },
        {"roll_dice": {"hero": "h2"}, "settle_die": {"hero": "h1", "die": 0}},
    ),
}

EDITS = {
    "add_platoon": {},
    "add_squad": {"target": "{platoon}"},
    "add_primates": {"target": "{squad}"},
    "add_vehicle": {"target": "{squad}", "vehicle": "apc"},
    "remove": {"target": "{primate}"},
    "shrink": {"target": "{twin}"},
    "copy": {"target": "{squad}"},
    "move": {"target": "{primate}", "to": "{other_squad}"},
    "reorder": {"target": "{squad}", "direction": "down"},
    "describe_troop": {"name": "Renamed"},
    "set_budget": {"budget": 300},
    "rename": {"target": "{vehicle}", "name": "Renamed"},
    "set_notes": {"target": "{primate}", "notes": "Brave"},
    "set_species": {"target": "{primate}", "species": "gorilla"},
    "set_role": {"target": "{primate}", "role": "specialist"},
    "set_talent": {"target": "{officer}", "talent": "get-down"},
    "set_weapon": {"target": "{primate}", "weapon": "smg"},
    "swap_weapons": {"target": "{platoon}", "weapon": "smg", "old": "assault-rifle"},
    "set_squad_kind": {"target": "{squad}", "kind": "command"},
    "set_ammo": {"target": "{primate}", "ammo": "ap"},
    "set_loads": {"loads": [{"target": "{primate}", "ammo": "ap"}]},
    "add_spare": {"target": "{primate}", "ammo": "ap"},
    "remove_spare": {"target": "{primate}", "ammo": "inc"},
    "set_accessory": {"target": "{gunner}", "accessory": "backpack", "on": False},
    "load_squad": {"target": "{squad}", "ammo": "trc"},
    "set_armor": {"target": "{primate}", "armor": "helmet"},
    "set_loadout": {"target": "{primate}", "loadout": {"weapons": [{"weapon": "smg"}]}},
    "set_rulebook": {"rulebook": "{club_rulebook}"},
    "undo": {},
    "redo": {},
}
DRAFT_EDITS = {
    "set": {"section": "armor", "key": "bark", "value": ARMOR},
    "remove": {"section": "armor", "key": "helmet"},
    "revert": {"section": "armor", "key": "cork"},
    "undo": {},
}


def insistent(commands):
    anyway = {"confirm": True, "overrule": True}
    return {
        type: fields if type in ("undo", "redo") else fields | anyway
        for type, fields in commands.items()
    }


class Sample(NamedTuple):
    person: object
    method: str
    address: str
    body: dict
    is_upload: bool = False


class Stage(World):
    """The access tests' world, with battles at every stage and a troop that has everything."""

    def __init__(self):
        super().__init__()
        self.samples = [*self._stated(), *self._commands(), *self._edits()]
        self.samples.append(Sample(self.dropped, "POST", f"{API}me/recovery/", {}))
        self.ids = [*BATTLE_IDS, *(name for name in self.names.values() if len(name) < 99)]

    def _stated(self):
        found = {}
        for row in ROWS:
            if row.address.startswith(API) and row.method not in ("HEAD", "OPTIONS"):
                people = (self.organizer, self.player, self.stranger, None)
                for person, status in zip(people, row.statuses, strict=True):
                    if status < 300:
                        kind = (
                            row.method,
                            route_of(row),
                            row.body.get("type") or row.body.get("kind"),
                        )
                        found.setdefault(kind, (person, row))
        for person, row in found.values():
            address = filled(row.address, self.names)
            body = {} if row.method == "GET" else filled(row.body, self.names)
            yield Sample(person, row.method, address, body, isinstance(row.body, Upload))

    def _commands(self):
        fangs = example("red-fangs")
        fangs["platoons"][0]["squads"][3]["vehicles"].append({"vehicle": "apc"})
        fangs["platoons"][0]["squads"][0]["primates"][0]["talents"] = ["special-order"]
        troops = [self.player.troop(fangs)["id"], "canopy-guard"]
        monkeys = {"game": "monkeys", "troops": troops, "map": True}
        mission = {
            "game": "elite",
            "heroes": ["Ana", "Bo"],
            "basic_weapon": "Gun",
            "board": [10, 8],
        }
        yield Sample(self.player, "POST", f"{API}battles/", mission)
        waiting = self.player.make(
            "battles/", monkeys | {"computer": {"a": "recruit"}, "ready": False}
        )
        yield from self._posts(f"battles/{waiting['id']}/commands/", {"ready": {}})
        for stages, body in (MONKEYS, monkeys), (ELITE, mission):
            for name, (before, commands) in stages.items():
                battle = self.player.make("battles/", body)
                self.names[name] = battle["id"]
                for type, fields in insistent(before).items():
                    self.player.play(battle, type, **fields)
                yield from self._posts(f"battles/{battle['id']}/commands/", insistent(commands))

    def _edits(self):
        player, troop = self.player, self.player.troop()
        (platoon,) = troop["platoons"]
        command, squad, _, riders = platoon["squads"]
        parts = {"fangs": troop, "platoon": platoon, "squad": squad, "other_squad": riders}
        parts |= {"officer": command["primates"][0], "vehicle": riders["vehicles"][0]}
        parts |= {"gunner": squad["primates"][0], "primate": squad["primates"][1]}
        parts["twin"] = squad["primates"][2]
        self.names |= {name: part["id"] for name, part in parts.items()}
        book = player.browser.post(f"{API}rulebooks/import/", {"text": self.names["rulebook_file"]})
        self.names["club_rulebook"] = book.json()["id"]
        for budget in (500, 600):
            player.edit(troop, "set_budget", budget=budget)
        player.edit(troop, "undo")
        yield from self._posts(f"troops/{troop['id']}/edits/", EDITS)
        edits = f"rulebooks/drafts/{self.names['draft']}/edits/"
        player.make(edits, {"type": "set", "section": "armor", "key": "cork", "value": ARMOR})
        yield from self._posts(edits, DRAFT_EDITS)

    def _posts(self, path, bodies):
        for type, fields in bodies.items():
            body = {"type": type, **filled(fields, self.names)}
            yield Sample(self.player, "POST", API + path, body)
