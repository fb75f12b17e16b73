import re

from battles.grid import Grid


def outline(grid: Grid, letter: str) -> str:
    """An SVG path that fills every square with this letter."""
    return "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(grid.rows)
        for run in re.finditer(f"{re.escape(letter)}+", row)
    )
