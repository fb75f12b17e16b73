from typing import Any

from django.http import HttpRequest, QueryDict

from accounts.guests import visitor
from battles.access import Sitting
from battles.live.parts import Part, Viewer
from battles.log import LogEntry
from battles.monkeys import wording
from battles.monkeys.pages import news
from battles.monkeys.pages.aftermath import piles_to_roll
from battles.monkeys.pages.sheets import sheet_for
from battles.monkeys.pages.table import parts
from battles.monkeys.rules.muster import warnings
from battles.monkeys.rules.state import MonkeysState
from battles.pages import Pages
from roster.search import troop_choices
from rulebooks.catalogue import Rulebook


class MonkeysPages(Pages[MonkeysState]):
    start_link = "new-battle", "target", "New battle"

    def parts(self, state: MonkeysState, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
        return parts(state, book, viewer)

    def news(
        self, sitting: Sitting, recent: list[LogEntry], state: MonkeysState
    ) -> dict[str, Part]:
        return {"news": news.news_part(sitting, recent, state)}

    def frame(self, state: MonkeysState) -> object:
        setting = state.is_deploying and (
            state.scenario,
            len(state.points),
            state.strict,
            state.ready,
        )
        injuries = state.reason and [p.injuries for squad in state.squads for p in squad.primates]
        return state.map and (state.map.width, state.map.height), setting, injuries

    def context(
        self,
        request: HttpRequest,
        sitting: Sitting,
        state: MonkeysState,
        query: QueryDict,
        form: QueryDict,
    ) -> dict[str, Any]:
        context = {"sheet": sheet_for(sitting, state, query, form), "scenarios": wording.SCENARIOS}
        context["missed"] = news.missed(sitting, state)
        if state.is_deploying:
            context["warnings"] = warnings(state)
        if state.status == "lobby":
            context["troops"] = troop_choices(visitor(request))
        if state.status == "finished":
            context["piles"] = piles_to_roll(state, sitting.battle.book)
            context["ending_words"] = self.report_context(state)
        return context

    def report_context(self, state: MonkeysState) -> dict[str, Any]:
        if state.reason is None:
            return {}
        return {
            "result": wording.result(state, state.winner),
            "why": wording.why(state, state.winner, state.reason),
        }

    def told(self, entry: LogEntry, state: MonkeysState) -> tuple[str, str]:
        return news.told(entry, state), f"?entry={entry.seq}" if news.has_dice(entry) else ""
