from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from campaigns.rules.standings import Tally
from core.shapes import Shape

Target = Annotated[int, Meta(ge=1, le=1000)]


class CampaignGoal(Shape, omit_defaults=False):
    """It is over once `last_turn` has ended, which in a tournament is the number of rounds. A
    campaign is also over once a turn ends with a tribe on so many `points`, or so many `hexes`."""

    last_turn: Target | None = None
    points: Target | None = None
    hexes: Target | None = None

    def is_reached(self, turn: int, tallies: Iterable[Tally]) -> bool:
        return _meets(turn, self.last_turn) or any(
            _meets(tally.points, self.points) or _meets(tally.hexes, self.hexes)
            for tally in tallies
        )


def _meets(figure: int, target: int | None) -> bool:
    return target is not None and figure >= target
