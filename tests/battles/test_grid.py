import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.drawing import outline
from battles.grid import (
    DIAGONAL,
    STRAIGHT,
    Grid,
    cheapest_way,
    crossings,
    distance,
    enters_circle,
    line_meets,
)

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


def random_grid(pick, letters):
    width, height = pick.randint(2, 9), pick.randint(2, 9)
    grid = Grid(["".join(pick.choices(letters, k=width)) for _ in range(height)])
    return grid, *((pick.randrange(width), pick.randrange(height)) for _ in range(2))


def step_by_step(grid, start, goal, costs):
    """The cheapest way, by trying every step from every square."""
    best, waiting = {(start, 0): 0}, [(start, 0)]
    for (x, y), odd in waiting:
        for dx, dy in (*STRAIGHT, *DIAGONAL):
            if (there := (x + dx, y + dy)) not in grid or not (cost := costs[grid.at(there)]):
                continue
            if slant := bool(dx and dy):
                beside = [costs[grid.at(at)] or 99 for at in ((x + dx, y), (x, y + dy))]
                cost = max(cost, min(beside)) * (1 + odd)
            spent, key = best[(x, y), odd] + cost, (there, odd ^ slant)
            if cost < 99 and spent < best.get(key, 9999):
                best[key] = spent
                waiting.append(key)
    return min((best[goal, odd] for odd in (0, 1) if (goal, odd) in best), default=None)


def test_the_flood_finds_the_way_that_single_steps_do():
    pick, costs = random.Random(1), {".": 1, "r": 2, "m": 3, "b": None}
    for _ in range(500):
        grid, start, goal = random_grid(pick, "...rmb")
        assert cheapest_way(grid, start, goal, costs.get) == step_by_step(grid, start, goal, costs)


def test_a_line_meets_a_layer_where_one_of_its_crossings_does():
    pick = random.Random(1)
    for _ in range(1000):
        (grid, a, b), beyond = random_grid(pick, "..b"), pick.randrange(2)
        far = [crossed for crossed in crossings(a, b) if distance(a, crossed[0]) > beyond]
        meets = any(all(grid.at(square) == "b" for square in crossed) for crossed in far)
        assert line_meets(grid.bitmap, grid.bitmap.of("b"), a, b, beyond) == meets
