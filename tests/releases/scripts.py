"""Battles that between them give every command and have every event. Add each new kind to one."""

import time

from core import moments
from tests.cast import example


def ambush(host, guest):
    """Without a map, with a second player who joins, brings a troop and leaves."""
    fangs = example("red-fangs")
    fangs["platoons"][0]["squads"][0]["primates"][0]["talents"] = ["special-order"]
    battle = host.battle(troops=[host.troop(fangs)["id"]])
    joining = {"code": battle["code"], "seat": "b", "name": "Bo", "troop": "canopy-guard"}
    guest.make("battles/join/", joining)
    host.make(f"battles/{battle['id']}/leave/", {"seat": "b"})
    breakers = [f"a1s2p{number}w1" for number in range(1, 6)]
    spotters = [f"a1s3p{number}w1" for number in range(1, 6)]
    hits = {"effect": [6] * 6, "wound": [6, 3, 2, 1, 4, 3], "ammo": 1}
    return battle, [
        ("set_table", {"scenario": "ambush"}),
        ("start_turn", {}),
        ("move", {"squad": "a1s4"}),
        ("attack", {"weapons": breakers, "target": "b1s3", "dice": hits}),
        ("attack", {"weapons": spotters, "target": "b1s4", "cover": True, "dice": {"ammo": 6}}),
        ("undo", {}),
        ("redo", {}),
        ("smoke", {"weapon": "a1s1p3w1", "squads": ["a1s1"], "dice": {"ammo": 1}}),
        ("special_order", {"squad": "a1s2"}),
        ("reload", {"weapon": "a1s2p2w1", "spare": "inc"}),
        ("reload_squad", {"squad": "a1s2"}),
        ("attack", {"weapons": ["a1s1p4w2"], "target": "b1s2", "confirm": True}),
        ("attack", {"weapons": ["a1s4v1w1", "a1s4v1w2"], "target": "b1s4v1"}),
        ("undo", {}),
        ("mark_empty", {"weapon": "b1s2p1w1"}),
        ("set_cloud", {"cloud": "c10", "squads": ["a1s1", "a1s2"]}),
        ("lift_cloud", {"cloud": "c10"}),
        ("add_cloud", {"platoon": "a1", "squads": ["b1s1"]}),
        ("set_condition", {"unit": "b1s2p1", "condition": "wia", "pile": "burning"}),
        ("morale", {"squad": "b1s2", "die": 4}),
        ("morale", {"squad": "b1s1", "outcome": "holds"}),
        ("set_weapon", {"weapon": "a1s3p2w1", "ammo": "ap", "spares": ["hp"]}),
        ("set_tracer", {"unit": "a1s4p2", "target": "b1s1", "round": 2}),
        ("set_actions", {"squad": "b1s4", "left": 3}),
        ("end_turn", {"start_next": True}),
        ("embark", {"vehicle": "b1s4v1", "primates": ["b1s1p1", "b1s1p2"]}),
        ("disembark", {"primates": ["b1s1p2"]}),
        (
            "record_attack",
            {"weapons": ["b1s1p3w1"], "target": "a1s4v1", "outcomes": {"a1s4v1": "wrecked"}},
        ),
        ("escape", {"squad": "b1s4"}),
        ("end_turn", {}),
        ("start_turn", {}),
        ("attack", {"weapons": spotters, "target": "b1s4"}),
        ("end_turn", {}),
        ("concede", {"side": "b"}),
        ("roll_injuries", {"side": "b", "pile": "burning"}),
        ("set_injuries", {"unit": "b1s2p1", "injuries": ["bad-eye"]}),
    ]


def on_map(host, guest):
    def row(squad, count, x, y):
        return {f"{squad}p{number + 1}": [x + number, y] for number in range(count)}

    breakers = [f"a1s2p{number}w1" for number in range(1, 6)]
    return host.battle(map=True), [
        ("scatter_terrain", {}),
        ("paint", {"terrain": "open", "squares": [[x, y] for x in range(9) for y in range(72)]}),
        ("paint", {"terrain": "cover", "squares": [[3, 30], [4, 30]]}),
        ("place_point", {"point": "v1", "at": [4, 44]}),
        ("place", {"to": row("b1s3", 6, 1, 30)}),
        ("place", {"to": row("a1s2", 5, 1, 60)}),
        ("start_turn", {}),
        ("move", {"squad": "a1s2", "to": row("a1s2", 5, 2, 45)}),
        ("attack", {"weapons": breakers, "target": "b1s3"}),
        ("undo", {}),
        ("smoke", {"weapon": "a1s1p3w1", "at": [8, 50]}),
        ("hold_point", {"point": "v2", "side": "a"}),
        ("attack", {"weapons": breakers, "target": "b1s3", "dice": {"effect": [5, 2, 6, 3]}}),
        ("set_cloud", {"cloud": "c11", "at": [9, 51]}),
        ("end_turn", {"start_next": True}),
        ("embark", {"vehicle": "b1s4v1", "primates": ["b1s4p2", "b1s4p3"]}),
        ("disembark", {"primates": ["b1s4p2"]}),
        ("end_turn", {"start_next": True}),
        ("end_turn", {}),
        ("finish", {"winner": "a"}),
    ]


def at_the_table(host, guest):
    battle = host.mission("Ana", "Bo")
    guest.make("battles/join/", {"code": battle["code"], "seat": "h2", "name": "Bo"})
    host.make(f"battles/{battle['id']}/leave/", {"seat": "h2"})
    return battle, [
        ("equip", {"hero": "h1", "name": "Flamer"}),
        ("equip", {"hero": "h2", "name": "Pistol", "basic": True}),
        ("equip", {"hero": "h2", "name": "Rifle"}),
        ("next_phase", {}),
        ("shorten_clock", {"seconds": 10}),
        ("start_clock", {}),
        *[("activate", {"weapon": "w3"})] * 3,
        ("activate", {"weapon": "w4"}),
        ("search", {"hero": "h1", "at_crate": False}),
        ("search", {"hero": "h1", "at_crate": True}),
        ("activate", {"weapon": "w5"}),
        ("undo", {}),
        ("redo", {}),
        ("set_options", {"refill_teammate": True}),
        ("forbid_search", {}),
        ("search", {"hero": "h1", "at_crate": True, "teammate": "h2", "overrule": True}),
        ("pause_clock", {}),
        ("hand_over", {"weapon": "w5", "hero": "h1"}),
        ("wound", {"hero": "h2"}),
        ("undo", {}),
        ("lose_die", {"hero": "h2"}),
        ("discard", {"weapon": "w3"}),
        ("reset_clock", {}),
        ("set_phase", {"phase": "event", "round": 2}),
        ("finish", {"won": True}),
    ]


def on_the_board(host, guest):
    card = {"dice": ["weapon"], "hit_dice": 2, "to_hit": 4, "locks": True}
    setup = {"game": "elite", "heroes": ["Ana", "Bo"], "basic_weapon": "Pistol", "board": [10, 8]}
    return host.make("battles/", setup), [
        ("paint_walls", {"squares": [[0, 0], [0, 1]]}),
        ("place_start", {"at": [4, 4]}),
        ("place_crate", {"crate": 2, "at": [3, 3]}),
        ("equip", {"hero": "h1", "name": "Flamer", "card": card}),
        ("start_clock", {}),
        ("roll_dice", {"hero": "h1", "faces": ["alien", "weapon", "hand", "search"]}),
        ("settle_die", {"hero": "h1", "die": 0}),
        ("activate", {"weapon": "w4"}),
        ("search", {"hero": "h1"}),
        ("push_crate", {"hero": "h1", "crate": 1, "to": [6, 4]}),
        ("roll_dice", {"hero": "h2", "faces": ["move", "move"]}),
        ("move_hero", {"hero": "h2", "to": [4, 2]}),
        ("place_hero", {"hero": "h1", "at": [8, 6]}),
        ("undo", {}),
        ("next_phase", {}),
    ]


def against_the_computer(host, guest):
    """On the second starter. Its dice have the computer win the roll-off."""
    troops = ["road-hogs", "ember-company"]
    battle = host.battle(troops=troops, computer={"a": "veteran"}, battlefield="ruins", ready=False)
    turn = [("start_turn", {}), ("end_turn", {})]
    return battle, [
        ("scatter_terrain", {"battlefield": "jungle"}),
        ("ready", {}),
        *turn,
        ("undo", {}),
        ("redo", {}),
        *turn * 2,
        ("undo", {}),
    ]


def with_late_taps(host, guest):
    """The shots arrive after a reload that they were made before."""
    mission, gun = host.mission(), "anas-own-minigun"
    host.play(mission, "equip", hero="h1", name="Minigun", weapon=gun)
    shot = ("activate", {"weapon": gun, "made_at": moments.now()})
    time.sleep(0.01)
    return mission, [("search", {"hero": "h1", "at_crate": True}), shot, shot, ("undo", {})]


SCRIPTS = [ambush, on_map, at_the_table, on_the_board, against_the_computer, with_late_taps]
