from typing import Any

from django.http import HttpRequest, QueryDict

from battles.access import Sitting
from battles.elite import cards
from battles.elite.pages.parts import parts
from battles.elite.pages.sheets import sheet_for
from battles.elite.rules.gear import Equip
from battles.elite.rules.state import EliteState
from battles.engine import Order
from battles.live.parts import Part, Viewer
from battles.log import report_of
from battles.pages import Pages
from rulebooks.catalogue import Rulebook


class ElitePages(Pages[EliteState]):
    log_lines = 1
    start_link = "new-elite", "crate", "Play ELITE"

    def parts(self, state: EliteState, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
        return parts(state, book, viewer)

    def frame(self, state: EliteState) -> object:
        board = state.board
        return board and (board.grid.width, board.grid.height, state.phase == "setup")

    def context(
        self,
        request: HttpRequest,
        sitting: Sitting,
        state: EliteState,
        query: QueryDict,
        form: QueryDict,
    ) -> dict[str, Any]:
        report = report_of(sitting) if state.status == "finished" else None
        return {"sheet": sheet_for(sitting, state, query), "report": report}

    def before_tap(self, order: Order, form: QueryDict, user_id: str) -> None:
        if isinstance(order, Equip) and "keep" in form:
            cards.keep(user_id, cards.NewCard(order.name, order.basic, order.card))
