from msgspec.structs import replace

from battles.grid import distance
from tests.battles.table import Game, rifles
from tests.troops import BOOK, squad

RIDERS = [f"a1s1p{number}" for number in range(1, 6)]


def mounted(vehicle="apc", count=5):
    return [squad(rifles(count=count), vehicles=[{"vehicle": vehicle}])]


def aboard(game, riders=RIDERS):
    game.do("embark", vehicle="a1s1v1", primates=riders)
    return game


def test_getting_in_is_free_before_the_first_turn_and_later_one_action_for_a_row():
    game = aboard(Game(mounted(), start=False))
    game.do("start_turn")
    assert game["a1s1"].actions == []
    for rider in RIDERS:
        game.do("disembark", primates=[rider])
    assert len(game["a1s1"].actions) == 1
    assert game.refused("disembark", primates=RIDERS) == "not-aboard"


def test_a_vehicle_takes_no_more_than_its_passengers_and_none_of_the_enemy():
    game = aboard(Game(mounted("artillery"), start=False), RIDERS[:1])
    assert game.refused("embark", vehicle="a1s1v1", primates=RIDERS[1:2]) == "vehicle-full"
    assert game.refused("embark", vehicle="a1s1v1", primates=["b1s1p1"]) == "no-ride"


def test_three_passengers_fire_through_gunports_and_none_without():
    game = aboard(Game(mounted()))
    weapons = [f"{rider}w1" for rider in RIDERS]
    assert len(game.plan(weapons=[*weapons[:3], "a1s1v1w1"]).shots) == 5
    assert game.refused("attack", weapons=weapons[:4], target="b1s1") == "gunports"
    closed = aboard(Game(mounted("artillery")), RIDERS[:1])
    assert closed.refused("attack", weapons=weapons[:1], target="b1s1") == "aboard"


def test_passengers_can_be_shot_only_in_an_open_topped_vehicle():
    game = aboard(Game(mounted()), RIDERS[:3])
    assert [shot.target.id for shot in game.plan("b1s1", "a1s1").shots] == RIDERS[3:]
    buggy = replace(BOOK.vehicles["buggy"], passengers=5)
    game = aboard(Game(mounted("buggy"), book=replace(BOOK, vehicles={"buggy": buggy})))
    assert len(game.plan("b1s1", "a1s1").shots) == len(game.plan().shots) == 5


def test_passengers_ride_along_and_get_out_around_a_wreck():
    game = aboard(Game.on_map(mounted(), a1s1=(0, 60)))
    assert game.refused("move", squad="a1s1", to={"a1s1p1": [0, 50]}) == "aboard"
    game.do("move", squad="a1s1", to={"a1s1v1": [5, 30]})
    assert game.state.position(game["a1s1p1"]) == (5, 30)
    game.mark("wrecked", "a1s1v1")
    squares = {game[rider].at for rider in RIDERS}
    assert (len(squares), game.statuses("a1s1")[:5]) == (5, ["ok"] * 5)
    assert all(0 < distance(square, (5, 30)) <= 2 for square in squares)


def test_passengers_leave_the_board_with_their_vehicle():
    game = aboard(Game(mounted()))
    game.do("escape", squad="a1s1")
    assert game.statuses("a1s1") == ["escaped"] * 6
