from typing import Any

from django.http import HttpRequest, QueryDict

from ammo.rules import ELITE_TOKENS
from battles.access import Sitting
from battles.elite import cards
from battles.elite.pages.parts import parts
from battles.elite.pages.sheets import sheet_for
from battles.elite.rules.gear import Equip
from battles.elite.rules.state import Card, EliteState
from battles.engine import Order
from battles.live.parts import Part, Viewer
from battles.log import report_of
from battles.pages import Pages
from core.errors import TooBig
from core.shapes import Reference, decode_json, parse, to_json
from core.taps import Notice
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
        return {
            "sheet": sheet_for(sitting, state, query),
            "report": report,
            "pips": range(ELITE_TOKENS),
        }

    def own_tap(self, form: QueryDict, user_id: str) -> Notice | None:
        if "forget" in form:
            gone = cards.forget(user_id, parse(form["forget"], Reference))
            undo = to_json(cards.NewCard(gone.name, gone.basic, gone.card))
            return Notice(
                f"Forgot {gone.name}", undo=undo, undo_field="restore", shows_in_sheet=True
            )
        if "restore" in form:
            card = parse(decode_json(form.get("restore", "")), cards.NewCard)
            return Notice(f"Restored {cards.keep(user_id, card).name}")
        return None

    def fill_in(self, order: Order, user_id: str) -> None:
        """A name alone means the saved card of that name."""
        if not isinstance(order, Equip) or order.card != Card():
            return
        if saved := cards.named(user_id, order.name):
            order.name, order.card = saved.name, saved.card
            order.basic = order.basic or saved.basic

    def after_tap(self, order: Order, form: QueryDict, user_id: str) -> Notice | None:
        if isinstance(order, Equip) and "keep" in form:
            try:
                cards.keep(user_id, cards.NewCard(order.name, order.basic, order.card))
            except TooBig as full:
                return Notice(
                    f"Equipped, but not kept. {full.plain}", is_warning=True, shows_in_sheet=True
                )
        return None
