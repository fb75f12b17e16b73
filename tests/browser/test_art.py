"""What only a browser can say of our drawings: where their paths go."""

import random

from django.conf import settings

from battles.drawing import chipped, rounded, scalloped
from battles.grid import Grid

FILLED = """([d, size]) => {
    const path = new Path2D(d), pen = new OffscreenCanvas(1, 1).getContext("2d");
    const places = [...Array(size).keys()].map((n) => n + 0.5);
    const row = (y) => places.map((x) => (pen.isPointInPath(path, x, y) ? "c" : ".")).join("");
    return places.map(row);
}"""
FURTHEST = """(paths) => Math.max(...paths.flatMap((path) => {
    const steps = [...Array(20).keys()].map((n) => (n * path.getTotalLength()) / 20);
    return steps.map((at) => path.getPointAtLength(at)).map(({ x, y }) => Math.hypot(x, y));
}))"""


def test_terrain_holds_its_own_squares_and_portraits_fit_a_disc(chromium):
    pick = random.Random(1)
    with chromium.new_page() as page:
        for share in (1, 3, 9):
            rows = ["".join(pick.choices("c.", [share, 2], k=30)) for _ in range(30)]
            for shape in (chipped, rounded, scalloped):
                assert page.evaluate(FILLED, [shape(Grid(rows), "c"), 30]) == rows, shape
        page.set_content((settings.ASSETS_DIR / "static" / "art.svg").read_text())
        assert 20 < page.locator("g > path").evaluate_all(FURTHEST) <= 24
