import re
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string

from battles.drawing import chipped, rounded, scalloped
from battles.grid import Grid
from battles.monkeys.pages.ground import Ground
from battles.monkeys.rules.battlefields import battlefield


def drawn(grid, is_deploying=False):
    return render_to_string("monkeys/parts/ground.html", {"it": Ground(grid, is_deploying)})


def elements(grid, is_deploying=False):
    return list(ElementTree.fromstring(f"<svg>{drawn(grid, is_deploying)}</svg>").iter())


@pytest.mark.parametrize("shape", [chipped, rounded, scalloped])
def test_a_shape_has_a_line_around_it_and_one_around_each_hole(shape):
    assert shape(Grid(["..", ".b"]), "c") == ""
    assert shape(Grid(["ccc", "ccc"]), "c").count("z") == 1
    assert shape(Grid(["ccc", "c.c", "ccc"]), "c").count("z") == 2
    assert shape(Grid(["c.", ".c"]), "c").count("z") == 2


def test_the_ground_has_as_many_elements_on_any_board_and_all_that_it_refers_to():
    small, large = Grid(["cbr", "..."]), battlefield("jungle", 1, (150, 150), 12, [])
    assert len(elements(small)) == len(elements(large))
    named = set(re.findall(r"#(ground-\w+)", drawn(small)))
    assert named <= {element.get("id") for element in elements(small)}


def test_the_most_intricate_board_is_still_a_few_bytes_a_square():
    speckled = Grid([("cbr" * 51)[y % 3 :][:150] for y in range(150)])
    assert len(drawn(speckled)) < 16 * 150 * 150


def test_the_zones_are_open_while_the_sides_deploy():
    def zones(is_deploying):
        every = elements(Grid.blank(48, 72), is_deploying)
        return [(e.get("class"), e.get("y")) for e in every if "zone" in e.get("class", "")]

    assert zones(True) == [("zone side-a open", "60"), ("zone side-b open", "0")]
    assert zones(False) == [("zone side-a", "60"), ("zone side-b", "0")]
