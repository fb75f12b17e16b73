"""What the rules say that a seat can do."""

import random
import subprocess
import sys
from contextlib import suppress
from math import ceil

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles import writer
from battles.elite.game import ELITE
from battles.elite.rules.setting_up import NewEliteGame
from battles.engine import Remark, Table, decide
from battles.grid import distance
from battles.match import Match
from battles.models import Battle
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.options import legal_commands
from core.errors import Problem
from core.shapes import parse
from roster.rules.file import TroopFile
from tests.battles.mission import Mission
from tests.battles.moves import elite_move, monkeys_move
from tests.battles.table import Game, grenadier, rifles
from tests.cast import example
from tests.servers import ROOT
from tests.troops import BOOK, gun, primate, squad

EXAMPLES = ["red-fangs", "canopy-guard"]


def legal(table, *seats, game=MONKEYS, now=0):
    options = game.options(table.state, seats or list(table.state.seats), BOOK)
    return msgspec.to_builtins(list(legal_commands(options, table.state, BOOK, now)))


def commands(table, type, *seats, **options):
    found = (option["command"] for option in legal(table, *seats, **options))
    return [command for command in found if command["type"] == type]


def types(table, *seats, **options):
    return sorted({option["command"]["type"] for option in legal(table, *seats, **options)})


class TestMonkeys:
    def test_a_side_has_options_only_on_its_turn_or_for_a_test_that_is_due(self):
        game = Game(blue=[primate(role="sergeant"), rifles()], start=False)
        assert (types(game, "a"), types(game, "b")) == (["start_turn"], [])
        game.do("start_turn")
        assert (types(game, "a"), types(game, "b")) == (["attack", "end_turn", "move"], [])
        game.mark("kia", "b1s1p1")
        assert types(game, "b") == ["morale"]

    def test_an_attack_has_one_weapon_each_and_the_mean_of_its_preview(self):
        game = Game(primate("baboon", gun("smg"), gun("pistol"), count=2))
        (attack,) = (o for o in legal(game) if o["command"]["type"] == "attack")
        assert attack["command"]["weapons"] == ["a1s1p1w1", "a1s1p2w1"]
        # Two shots, each a hit on 2+ and then a casualty on 4+.
        assert (attack["mean_casualties"], attack["piece"]) == (2 * 5 / 6 * 3 / 6, "a1s1")

    def test_with_no_action_left_only_an_attack_that_shares_the_last_one_remains(self):
        game = Game([rifles(), grenadier("gas-grenade")], [squad(rifles()), squad(rifles())])
        game.do("move", squad="a1s1")
        game.fire(at="b1s2", weapons=[f"a1s1p{number}w1" for number in range(1, 6)])
        assert types(game) == ["attack", "end_turn"]
        assert [(c["weapons"], c["target"]) for c in commands(game, "attack")] == [
            (["a1s1p6w1"], "b1s2")
        ]

    def test_an_empty_weapon_reloads_with_each_spare_and_plain_ones_together(self):
        game = Game([rifles(None, "ap", "ap", "hp", count=1), rifles(count=2)])
        game.fire(ammo=1)
        assert [c.get("spare") for c in commands(game, "reload")] == ["ap", "hp", None]
        assert types(game) == ["end_turn", "move", "reload", "reload_squad"]

    @pytest.mark.parametrize(
        ("scenario", "side", "may"),
        [("ambush", "b", True), ("ambush", "a", False), ("battle", "b", False)],
    )
    def test_escape_is_for_the_defender_of_an_ambush(self, scenario, side, may):
        game = Game(start=False)
        game.do("set_table", scenario=scenario)
        game.do("start_turn")
        game.next_turn(side == "b")
        assert ("escape" in types(game)) == may
        game.do("escape", squad=f"{side}1s1")
        assert ("Only an ambush's defender" in game.told()) != may

    def test_on_a_map_targets_out_of_range_or_sight_are_left_out(self):
        game = Game.on_map(
            None, [squad(rifles())] * 3, a1s1=(20, 40), b1s1=(20, 20), b1s2=(20, 2), b1s3=(38, 40)
        )
        game.paint("blocking", [30], range(35, 46))
        assert [command["target"] for command in commands(game, "attack")] == ["b1s1"]

    def test_moves_lead_to_the_points_the_enemy_cover_and_back(self):
        game = Game.on_map(start=False, a1s1=(22, 50), b1s1=(22, 2))
        game.do("set_table", scenario="battle")
        game.paint("cover", range(30, 34), range(54, 58))
        game.do("start_turn")
        ends = [tuple(command["to"]["a1s1p1"]) for command in commands(game, "move")]
        assert {(24, 36), (22, 32), (30, 54), (22, 68)} <= set(ends)
        for point in game.state.points:
            left = max(0, distance((22, 50), point.at) - 18)
            assert min(distance(end, point.at) for end in ends) <= left + 1

    def test_a_vehicle_finds_its_way_round_a_wall(self):
        game = Game.on_map(
            squad(rifles(count=1), vehicles=[{"vehicle": "apc"}]),
            start=False,
            a1s1=(22, 50),
            b1s1=(23, 2),
        )
        game.paint("blocking", range(18, 29), [48])
        game.do("embark", vehicle="a1s1v1", primates=["a1s1p1"])
        game.do("start_turn")
        assert min(command["to"]["a1s1v1"][1] for command in commands(game, "move")) < 25

    def test_a_verdict_offers_the_end_and_then_the_wounded_roll(self):
        game = Game(blue=rifles(count=1))
        game.mark("wia", "b1s1p1")
        assert commands(game, "finish", "b") == [{"type": "finish", "winner": "a"}]
        game.do("finish", winner="a")
        assert (types(game, "a"), types(game, "b")) == ([], ["roll_injuries"])
        game.do(**commands(game, "roll_injuries")[0])
        assert legal(game) == []


class TestElite:
    def test_at_the_table_a_hero_fires_what_has_ammo_and_reloads(self):
        mission = Mission()
        loaded, _ = mission.equip(), mission.equip(fired=3)
        assert types(mission, "h2", game=ELITE) == ["next_phase", "search", "start_clock"]
        assert commands(mission, "activate", game=ELITE) == [{"type": "activate", "weapon": loaded}]
        mission.do("forbid_search")
        assert "search" not in types(mission, game=ELITE)

    def test_on_the_board_the_dice_and_the_clock_decide(self):
        mission = Mission.under_way()
        mission.equip()

        def now():
            return types(mission, "h1", game=ELITE, now=mission.now)

        mission.roll("alien", "weapon", "hand", "wrench")
        assert now() == ["next_phase", "pause_clock", "settle_die"]
        mission.do("settle_die", hero="h1", die=0)
        assert now() == ["activate", "next_phase", "pause_clock", "push_crate", "roll_dice"]
        mission.wait(125)
        assert now() == ["next_phase", "start_clock"]

    def test_misplaced_crates_can_be_put_right(self):
        mission = Mission((10, 8))
        mission.do("place_crate", crate=1, at=[4, 3])
        mission.do("set_options", four_way=True)
        mission.do(**commands(mission, "place_start", game=ELITE)[0])
        assert "next_phase" in types(mission, game=ELITE)


def ordered_fangs():
    fangs = example("red-fangs")
    fangs["platoons"][0]["squads"][0]["primates"][0]["talents"] = ["special-order"]
    return {"red-fangs": parse(fangs, TroopFile)}


def take_an_option(match, pick):
    """Tries every one first, as JSON and with fresh dice. False when there is none."""
    by_type = {}
    for option in match.legal_commands():
        sent = msgspec.json.decode(msgspec.json.encode(option.command))
        command = parse(sent, match.game.commands)
        table = Table(len(match.log), match.book, match.die, match.now)
        events = decide(match.state, command, table).events
        assert not any(isinstance(event, Remark) for event in events), sent
        assert command.seat(match.state) in (option.seat, None)
        assert (option.mean_casualties is not None) == (sent["type"] == "attack")
        by_type.setdefault(sent["type"], []).append(command)
    if by_type:
        match.play(pick.choice(pick.choice(list(by_type.values()))))
        match.game.check(match.state, match.book)
    return bool(by_type)


def begin(game, setup, pick):
    match = Match(game, setup, lambda: pick.randint(1, 6), ordered_fangs())
    for command in (
        [{"type": "scatter_terrain"}] * 3 * setup.map
        if game is MONKEYS
        else [{"type": "equip", "hero": hero, "name": "Gun"} for hero in match.state.seats]
    ):
        match.play(parse(command, game.commands))
    return match


SETUPS = {
    "table": (MONKEYS, NewMonkeysBattle(EXAMPLES, scenario="free")),
    "ambush": (MONKEYS, NewMonkeysBattle(EXAMPLES, scenario="ambush")),
    "map": (MONKEYS, NewMonkeysBattle(EXAMPLES, map=True, strict=True)),
    "ambush-map": (MONKEYS, NewMonkeysBattle(EXAMPLES, scenario="ambush", map=True)),
    "elite": (ELITE, NewEliteGame(["Ana", "Bo"])),
    "elite-board": (ELITE, NewEliteGame(["Ana", "Bo"], "Pistol", (6, 6))),
}


@pytest.mark.parametrize("name", SETUPS)
@settings(max_examples=ceil(settings().max_examples / 15))
@given(seed=st.integers())
def test_every_option_is_accepted_with_no_warning_and_random_play_never_sticks(name, seed):
    """Without a map it always reaches the end. On one, two last primates may never meet."""
    pick = random.Random(seed)
    match = begin(*SETUPS[name], pick)
    is_on_map = "map" in name
    for _ in range(60 if is_on_map else 3000):
        match.now += pick.choice([100, 5000, 60_000])
        if not take_an_option(match, pick):
            break
    else:
        assert is_on_map
        assert match.state.round > 1 or match.state.status == "finished"
        return
    assert match.state.status == "finished"


@pytest.mark.parametrize("name", ["table", "ambush-map", "elite", "elite-board"])
@settings(max_examples=ceil(settings().max_examples / 15))
@given(seed=st.integers())
def test_so_it_is_after_any_commands_by_hand(name, seed):
    pick = random.Random(seed)
    match = begin(*SETUPS[name], pick)
    move = monkeys_move if match.game is MONKEYS else elite_move
    for step in range(150):
        with suppress(Problem):
            match.play(parse(move(match.state, pick), match.game.commands))
        if step % 6 == 0:
            assert take_an_option(match, pick) or match.state.status == "finished"


def test_a_battle_is_set_up_and_played_to_its_end_with_no_django():
    script = (ROOT / "docs/architecture.md").read_text().split("```python\n")[1].split("```")[0]
    guard = "import sys; sys.modules['django'] = sys.modules['rest_framework'] = None\n"
    run = subprocess.run(
        [sys.executable, "-c", guard + script], cwd=ROOT, capture_output=True, text=True
    )
    assert (run.stderr, run.stdout.split()[0]) == ("", "finished")


class TestTheRoute:
    @staticmethod
    def offered(person, battle):
        answer = person.get(f"battles/{battle['id']}/options/").json()
        assert answer["next"] is None
        return answer["results"]

    def test_two_players_play_a_strict_battle_by_it_alone(self, owner, member):
        battle, pick = owner.battle(map=True, strict=True), random.Random(3)
        member.make("battles/join/", {"code": battle["code"], "seat": "b"})
        while battle["state"]["round"] < 3:
            person, option = pick.choice(
                [(p, option) for p in (owner, member) for option in self.offered(p, battle)]
            )
            assert option["seat"] == "ab"[person is member]
            battle = person.play(battle, **option["command"])
        events = Battle.objects.get().entries.values_list("events_json", flat=True)
        assert "attacked" in "".join(events)

    def test_a_watcher_a_lobby_and_a_sealed_battle_have_none(self, owner, stranger):
        battle = owner.battle(visibility="link")
        assert self.offered(owner, battle)
        assert self.offered(stranger, battle) == []
        writer.seal(Battle.objects.get(), True)
        assert self.offered(owner, battle) == []
        assert self.offered(owner, owner.battle(troops=["red-fangs"])) == []
