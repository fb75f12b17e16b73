from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.drawing import outline
from battles.grid import Grid, cheapest_way, crossings, distance, enters_circle

squares = st.tuples(st.integers(0, 15), st.integers(0, 15))
COSTS = {".": 1, "r": 2, "b": None}.get


def along(a, b, steps=960):
    """Points on the line between two centers."""
    for step in range(steps + 1):
        yield tuple(a[i] + Fraction(1, 2) + Fraction(step, steps) * (b[i] - a[i]) for i in (0, 1))


@pytest.mark.parametrize(
    ("to", "steps"), [((0, 5), 5), ((1, 1), 1), ((2, 2), 3), ((3, 3), 4), ((4, 4), 6), ((7, 2), 8)]
)
def test_every_second_diagonal_step_costs_double(to, steps):
    assert distance((0, 0), to) == distance(to, (0, 0)) == steps


@given(squares, squares)
def test_over_open_ground_the_cheapest_way_is_the_distance(a, b):
    assert cheapest_way(Grid.blank(16, 16), a, b, COSTS) == distance(a, b)


@pytest.mark.parametrize(
    ("rows", "cost"),
    [
        ([".rr.."], 6),
        ([".rr..", "....."], 5),
        (["..b..", "..b..", "....."], 6),
        (["..b..", ".b...", "b...."], None),
    ],
    ids=["through", "around", "past-a-wall", "no-slipping-through-a-diagonal"],
)
def test_terrain_makes_a_way_longer(rows, cost):
    assert cheapest_way(Grid(rows), (0, 0), (4, 0), COSTS) == cost


@given(squares, squares)
def test_a_line_crosses_the_squares_that_its_points_are_in_either_way(a, b):
    points = (point for point in along(a, b) if all(axis.denominator > 1 for axis in point))
    passed = {(int(x), int(y)) for x, y in points} - {a, b}
    assert {step[0] for step in crossings(a, b) if len(step) == 1} == passed
    assert set(map(frozenset, crossings(a, b))) == set(map(frozenset, crossings(b, a)))


def test_a_cloud_six_across_covers_32_squares():
    board = [(x, y) for x in range(16) for y in range(16)]
    assert sum(enters_circle(square, square, (8, 8), 6) for square in board) == 32


@given(squares, squares)
def test_a_line_enters_a_circle_when_a_point_of_it_is_inside(a, b):
    inside = any((x - 8) ** 2 + (y - 8) ** 2 < 9 for x, y in along(a, b))
    assert enters_circle(a, b, (8, 8), 6) == inside


def test_the_nearest_squares_come_first_and_each_comes_once():
    found = list(Grid.blank(5, 4).nearest_first((1, 1)))
    assert (found[0], len(found), len(set(found))) == ((1, 1), 20, 20)
    assert {distance((1, 1), square) for square in found[1:9]} == {1}


def test_terrain_is_drawn_a_run_at_a_time():
    assert outline(Grid([".cc.", "c..b"]), "c") == "M1 0h2v1h-2zM0 1h1v1h-1z"
