"""Random play of either game. Many commands are refused."""

import random
from contextlib import suppress
from typing import get_args

import pytest

from battles import starting, writer
from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.terrain import Terrain
from core.errors import Problem
from core.shapes import parse


def monkeys_move(state, pick):
    if state.status == "finished":
        pile = pick.choice(["ordinary", "wounding", "burning"])
        return {"type": "roll_injuries", "side": pick.choice("ab"), "pile": pile}
    if state.active is None:
        return {"type": "start_turn"}
    squad = pick.choice(state.pieces[state.active].squads)
    weapons = [weapon for unit in squad.units for weapon in unit.weapons]
    weapon = pick.choice([w for w in weapons if w.empty or w.spares] or weapons)
    enemy = pick.choice([s for s in state.squads if s.platoon != state.active])
    aim = {
        "weapons": [w.id for w in pick.sample(weapons, pick.choice([1, 1, 3]))],
        "target": pick.choice([enemy, *enemy.vehicles]).id,
        "cover": pick.random() < 0.5,
        "in_reach": pick.random() < 0.7,
    }
    victim, condition = pick.choice(enemy.primates).id, pick.choice(get_args(Condition))
    x, y = pick.randrange(36), pick.randrange(72)
    to = {unit.id: [x + i, y] for i, unit in enumerate(squad.units) if unit.can_act}
    riders = [primate.id for primate in pick.sample(squad.primates, 2)]
    return pick.choice(
        [
            {"type": "move", "squad": squad.id, "to": to},
            {"type": "place", "to": to},
            {"type": "paint", "terrain": pick.choice(get_args(Terrain)), "squares": [[x, y]]},
            {"type": "embark", "vehicle": "b1s4v1", "primates": riders},
            {"type": "disembark", "primates": riders[:1]},
            {"type": "morale", "squad": enemy.id},
            {"type": "set_condition", "unit": "b1s4v1", "condition": condition},
            {"type": "hold_point", "point": pick.choice(["v1", "v2"]), "side": pick.choice("ab")},
            {"type": "add_cloud", "platoon": state.active, "squads": [squad.id]},
            {"type": "set_actions", "squad": squad.id, "left": pick.randrange(4)},
            {"type": "set_tracer", "unit": riders[0], "target": enemy.id},
            pick.choice(
                [{"type": "escape", "squad": squad.id}, {"type": "lift_cloud", "cloud": "c3"}]
            ),
            {"type": "attack", **aim},
            {"type": "attack", **aim, "dice": {"ammo": 1, "effect": [2]}},
            {"type": "record_attack", **aim, "outcomes": {victim: "wia"}},
            {"type": "smoke", "weapon": "a1s1p3w1", "squads": [enemy.id]},
            {"type": "mark_empty", "weapon": weapon.id},
            {"type": "reload", "weapon": weapon.id, "spare": pick.choice([None, *weapon.spares])},
            {
                "type": "reload",
                "weapon": weapon.id,
                "spare": pick.choice(["inc", "trc", "missile"]),
            },
            {"type": "set_condition", "unit": victim, "condition": condition},
            {"type": "move", "squad": squad.id},
            {"type": "end_turn", "start_next": pick.random() < 0.5},
        ]
    ) | {"confirm": pick.random() < 0.7, "overrule": pick.random() < 0.2}


def elite_move(state, pick):
    hero = pick.choice(state.heroes).id
    weapon = pick.choice([w.id for h in state.heroes for w in h.weapons] or ["none"])
    if pick.random() < 0.5:
        return toward_a_shot(state, pick)
    square = [pick.randrange(5), pick.randrange(5)]
    on_board = [
        *[{"type": "roll_dice", "hero": hero, "keep": [pick.randrange(4)], "overrule": True}] * 4,
        *({"type": "settle_die", "hero": hero, "die": die, "lock": die == 0} for die in range(4)),
        {"type": "move_hero", "hero": hero, "to": square, "overrule": True},
        {"type": "push_crate", "hero": hero, "crate": 1, "to": square, "overrule": True},
        {"type": "place_hero", "hero": hero, "at": square},
        {"type": "paint_walls", "squares": [square]},
    ]
    return pick.choice(
        [
            *[{"type": "activate", "weapon": weapon}] * 8,
            {"type": "equip", "hero": hero, "name": "Gun", "basic": pick.random() < 0.2},
            {"type": "search", "hero": hero, "at_crate": pick.random() < 0.7},
            {"type": "hand_over", "weapon": weapon, "hero": hero},
            {"type": "discard", "weapon": weapon},
            {"type": pick.choice(["start_clock", "start_clock", "pause_clock", "next_phase"])},
            {"type": "shorten_clock", "seconds": pick.choice([5, 120])},
            {"type": pick.choice(["wound", "lose_die"]), "hero": hero},
            *on_board * bool(state.board),
        ]
    )


def toward_a_shot(state, pick):
    """On the board a shot needs a card, a die and the clock, which chance seldom lines up."""
    armed = [(hero, w) for hero in state.heroes for w in hero.weapons if not w.basic]
    if not armed:
        return {"type": "equip", "hero": pick.choice(state.heroes).id, "name": "Gun"}
    hero, weapon = pick.choice(armed)
    faces = [None if die.held else die.face for die in hero.dice]
    needed = "search" if weapon.is_dry else "weapon"
    if "alien" in faces:
        command = {"type": "settle_die", "hero": hero.id, "die": faces.index("alien")}
    elif state.uses_dice and needed not in faces:
        command = {"type": "roll_dice", "hero": hero.id, "faces": ["weapon", "search", "weapon"]}
    elif weapon.is_dry:
        command = {"type": "search", "hero": hero.id, "at_crate": True}
    else:
        command = {"type": "activate", "weapon": weapon.id}
    return command | {"overrule": True}


def played(person, setup, move, steps=70):
    pick, sitting = random.Random(5), starting.start(person.user, setup)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "roll_die", lambda: pick.randint(1, 6))
        for _ in range(steps):
            order = (
                {"type": pick.choice(["undo", "redo"])}
                if pick.random() < 0.15
                else move(sitting.state, pick)
            )
            with suppress(Problem):
                sitting = writer.play(
                    person.user, sitting.battle.pk, parse(order, sitting.battle.game.commands)
                )
    return sitting.battle.pk
