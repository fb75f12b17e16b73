"""The rulebook's options, each of which the first starter leaves off."""

import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.grid import OPEN, cheapest_way
from battles.match import Match
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.battlefields import BLOCKING, battlefield
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.scenario import Verdict, verdict
from battles.monkeys.rules.state import Scoring
from battles.monkeys.rules.terrain import ScatterTerrain
from battles.monkeys.rules.turns import StartTurn
from core.errors import Refusal
from rulebooks.reference import search
from rulebooks.starter import latest
from tests.battles.table import Game, rifles
from tests.troops import BOOK, primate, squad

TWO = [squad(rifles()), squad(rifles())]


def with_options(**options):
    return replace(BOOK, options=replace(BOOK.options, **options))


def on_two_points(**scoring):
    game = Game.on_map(TWO, TWO, scenario="battle", a1s1=(6, 37), a1s2=(22, 37))
    game.state.scoring = Scoring(**scoring)
    return game


def holders(game):
    return [point.holder for point in game.state.points]


@pytest.mark.parametrize(("dice", "first"), [([5, 2], "a"), ([3, 3, 1, 4], "b")])
def test_the_roll_off_says_who_starts_and_who_has_the_head_start(dice, first):
    setup = NewMonkeysBattle(["red-fangs", "canopy-guard"], "latest")
    match, second = Match(MONKEYS, setup, iter(dice).__next__), "ab".replace(first, "")
    assert match.state.score == {second: latest().options.head_start}
    with pytest.raises(Refusal, match="The next turn belongs to"):
        match.play(StartTurn(f"{second}1"))
    match.play(StartTurn())
    assert match.state.active == f"{first}1"


@pytest.mark.parametrize(("needs_holders", "after"), [(False, "a"), (True, None)])
@pytest.mark.parametrize("upset", ["contested", "left", "stunned"])
def test_a_point_may_need_someone_to_hold_it(needs_holders, after, upset):
    game = on_two_points(needs_holders=needs_holders)
    game.next_turn()
    assert holders(game) == ["a", "a", None]
    if upset == "stunned":
        game.mark("stunned", *(unit.id for unit in game["a1s1"].units))
    else:
        game.do(
            "place", to=game.row(*(("b1s1", 6, 35) if upset == "contested" else ("a1s1", 6, 60)))
        )
    game.next_turn()
    assert holders(game) == [after, "a", None]


def test_points_count_only_from_the_end_of_their_round():
    game = on_two_points(counts_after=3, keeps_score=True)
    game.next_turn(5)
    assert (game.state.lead, game.state.score) == (None, {})
    game.next_turn(2)
    assert (verdict(game.state), game.state.score) == (None, {"a": 2})
    assert "scores 2, and has 2" in game.told()
    game.next_turn()
    assert verdict(game.state) == Verdict("a", "points")


@pytest.mark.parametrize(
    ("keeps_score", "fallen", "winner"),
    [(True, ["a1s2p1"], "a"), (False, ["a1s2p1"], "b"), (False, [], None)],
)
def test_at_the_round_limit_the_score_decides_and_then_what_stands(keeps_score, fallen, winner):
    game = Game.on_map(TWO, TWO, scenario="battle", a1s1=(6, 37))
    game.state.scoring = Scoring(round_limit=2, keeps_score=keeps_score)
    game.mark("kia", *fallen)
    game.next_turn(3)
    assert verdict(game.state) is None
    game.next_turn()
    assert verdict(game.state) == Verdict(winner, "time")
    score = dict(game.state.score)
    game.next_turn(2)
    assert game.state.score == score


def test_on_any_rulebook_a_side_with_no_one_left_cannot_win():
    game = on_two_points()
    game.next_turn()
    game.mark("kia", *(unit.id for unit in game["a1"].units))
    game.next_turn(2)
    assert verdict(game.state) == Verdict("b", "wiped-out")


@pytest.mark.parametrize(
    ("options", "armor", "defense"),
    [
        ({}, 3, 6),
        ({"best_armor_only": True}, 2, 6),
        ({"half_armor": True}, 3, 4),
        ({"cover_defense": 2}, 3, 8),
    ],
)
def test_how_armor_and_cover_add_up(options, armor, defense):
    target = primate("baboon", armor=["bulletproof-vest", "helmet"])
    game = Game(rifles("ap", count=1), target, with_options(**options))
    (shot,) = game.plan(cover=True).shots
    assert (shot.armor, shot.defense) == (armor, defense)


def test_the_reference_has_each_option_as_house_and_only_where_it_is_on():
    def texts(book):
        return {(p.standing, p.text) for article in search(book) for p in article.passages}

    usual = texts(BOOK)
    others = {"source", "house", "stun_grenade_wounds", "head_start"}
    for option in set(BOOK.options.__struct_fields__) - others:
        added = texts(with_options(**{option: 1})) - usual
        assert "house" in {standing for standing, _ in added}, option
    assert any("starts with a score" in text for _, text in texts(latest()) - usual)


@settings(max_examples=25)
@given(
    st.sampled_from(["jungle", "ruins", "plains"]),
    st.integers(0, 10**9),
    st.just((48, 72)) | st.tuples(st.integers(12, 60), st.integers(12, 60)),
)
def test_a_battlefield_is_a_quarter_terrain_and_the_same_from_either_end(kind, seed, size):
    (width, height), depth = size, min(12, size[1] // 2)
    grid = battlefield(kind, seed, size, depth, [(width // 2, height // 2)])
    letters = "".join(grid.rows)
    assert letters == letters[::-1]
    assert letters.count(OPEN) <= 0.75 * len(letters)
    assert BLOCKING not in letters[: depth * width] + grid.at((width // 2, height // 2))
    on_wheels = lambda letter: None if letter == BLOCKING else 1  # noqa: E731
    assert cheapest_way(grid, (0, 0), (0, height - 1), on_wheels) is not None


@pytest.mark.parametrize(("rulebook", "is_whole"), [(None, False), ("latest", True)])
def test_scattering_makes_a_whole_battlefield_only_where_the_rulebook_says(rulebook, is_whole):
    setup = NewMonkeysBattle(["red-fangs", "canopy-guard"], rulebook, map=True)
    match = Match(MONKEYS, setup, partial(random.Random(1).randint, 1, 6))
    match.play(ScatterTerrain())
    assert ("".join(match.state.map.rows).count(OPEN) <= 0.75 * 48 * 72) == is_whole
