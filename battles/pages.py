"""What a game adds to the shared views.

Its templates are in a folder that is named for its key: `battle.html`, `menu.html`, `display.html`
for the big screen, `replay.html` and `report.html`.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar, Generic

from django.http import HttpRequest, QueryDict
from django.utils.module_loading import import_string

from battles.access import Sitting
from battles.engine import Order, S
from battles.games import Game
from battles.live.parts import Part, Viewer
from battles.log import LogEntry
from core.taps import Notice
from rulebooks.catalogue import Rulebook


class Pages(ABC, Generic[S]):
    log_lines: ClassVar[int] = 8
    start_link: ClassVar[tuple[str, str, str] | None] = None
    """For the list of battles: the name of the route that sets one up, an icon and a label."""

    @abstractmethod
    def parts(self, state: S, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
        """The pieces of the screen that stay live, by name."""

    def news(self, sitting: Sitting, recent: list[LogEntry], state: S) -> dict[str, Part]:
        """Parts that are made from the latest entries, which come newest first."""
        return {}

    def frame(self, state: S) -> object:
        """What the page around the parts shows of the state. When it changes, pages reload."""
        return None

    def context(
        self, request: HttpRequest, sitting: Sitting, state: S, query: QueryDict, form: QueryDict
    ) -> dict[str, Any]:
        """More for `battle.html`, such as the `sheet` that `query` asks for.

        `form` holds what the player has already filled in.
        """
        return {}

    def report_context(self, state: S) -> dict[str, Any]:
        return {}

    def own_tap(self, form: QueryDict, user_id: str) -> Notice | None:
        """Sees to a tap that is no order, if this is one."""
        return None

    def fill_in(self, order: Order, user_id: str) -> None:
        """Adds to a tapped order what the player has saved."""

    def after_tap(self, order: Order, form: QueryDict, user_id: str) -> Notice | None:
        """Sees to whatever the form asks for besides its order, and says if that failed."""
        return None

    def told(self, entry: LogEntry, state: S) -> tuple[str, str]:
        """What a tap did, and the query of the sheet that shows its dice, if one does."""
        return entry.summary, ""


@cache
def pages_of(game: Game[Any]) -> Pages[Any]:
    kind: type[Pages[Any]] = import_string(game.pages)
    return kind()
