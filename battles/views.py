from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from accounts.guests import actor, visitor
from battles import feeds, log, screens, undo, writer
from battles.access import Sitting, battle_to_play, battle_to_watch, battles_of
from battles.elite import cards
from battles.elite import sheets as elite_sheets
from battles.elite.rules.gear import Equip
from battles.engine import Command
from battles.games import MONKEYS
from battles.lobby import Invitations, troop_choices
from battles.monkeys.pages.aftermath import piles_to_roll
from battles.monkeys.pages.sheets import sheet_for
from battles.monkeys.rules.firing import Attack
from battles.monkeys.rules.muster import warnings
from battles.monkeys.wording import SCENARIOS
from battles.parts import Viewer
from battles.records import report_of
from core.errors import Problem
from core.shapes import to_json
from core.taps import Notice, screen, tap_attempt, tapped

PAGE_SIZE = 100


@require_safe
def battles(request: HttpRequest) -> HttpResponse:
    found = battles_of(visitor(request)).order_by("-updated")
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "battles/battles.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
def battle(request: HttpRequest, id: str) -> HttpResponse:
    if request.method != "POST":
        return _battle_screen(request, battle_to_watch(request.user, id), request.GET)
    game, user, order = battle_to_play(request.user, id).battle.game, actor(request), None
    try:
        order = tapped(request.POST, game.commands)
        attempt = tap_attempt(request, user.pk)
        if isinstance(order, Equip) and "keep" in request.POST:
            cards.keep(user.pk, cards.NewCard(order.name, order.basic, order.card))
        sitting, seq = writer.play_once(attempt, user, id, order)
    except Problem as problem:
        return _battle_screen(
            request, battle_to_watch(user, id), request.GET, _refusal(problem, order)
        )
    (entry,) = log.told(sitting, sitting.entry_at(seq))
    notice = Notice(
        entry.summary, undoable=isinstance(order, Command), is_warning=entry.has_warning
    )
    after = f"entry={seq}" if isinstance(order, Attack) else request.POST.get("then", "")
    return _battle_screen(request, sitting, QueryDict(after), notice)


@require_safe
def big_screen(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    context = screens.context(sitting, Viewer(is_display=True))
    context |= {"invitations": Invitations(request, sitting), "view": feeds.DISPLAY}
    return screen(request, f"battles/{sitting.battle.game_key}/display.html", context)


@require_safe
def updates(request: HttpRequest, id: str) -> HttpResponse:
    view = feeds.DISPLAY if request.GET.get("view") == feeds.DISPLAY else feeds.TABLE
    return feeds.page_stream(battle_to_watch(request.user, id), view)


@require_safe
def battle_log(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    entries = sitting.entries.order_by("-seq")
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "sitting": sitting,
        "battle": sitting.battle,
        "page": page,
        "log": log.told(sitting, page),
    }
    return render(request, "battles/log.html", context)


def _refusal(problem: Problem, order: Command | None) -> Notice:
    """With the tap that goes ahead, where the player may."""
    if order and problem.code == "confirm-needed":
        return Notice.of(problem, to_json(replace(order, confirm=True)))
    if order and "may_overrule" in problem.details:
        return Notice.of(problem, to_json(replace(order, overrule=True)))
    return Notice.of(problem)


def _battle_screen(
    request: HttpRequest, sitting: Sitting, query: QueryDict, notice: Notice | None = None
) -> HttpResponse:
    battle, state = sitting.battle, sitting.state
    context: dict[str, Any] = screens.context(sitting, Viewer(tuple(sitting.seats))) | {
        "invitations": Invitations(request, sitting),
        "undo": undo.latest_to_undo(sitting),
        "redo": undo.latest_to_redo(sitting),
        "view": feeds.TABLE,
    }
    if battle.game is MONKEYS:
        form = request.POST if notice and notice.is_refusal else query
        context |= {"sheet": sheet_for(sitting, query, form), "scenarios": SCENARIOS}
        if state.is_deploying:
            context["warnings"] = warnings(state)
        if battle.status == "lobby":
            context["troops"] = troop_choices(visitor(request))
        if battle.status == "finished":
            context["piles"] = piles_to_roll(state, battle.book)
            context["ending"] = undo.ending(sitting)
    else:
        context["sheet"] = elite_sheets.sheet_for(sitting, query)
        if battle.status == "finished":
            context |= {"report": report_of(sitting), "ending": undo.ending(sitting)}
    if "menu" in query:
        context["sheet"] = {"template": f"battles/{battle.game_key}/menu.html"}
    if "invite" in query and sitting.is_player:
        context["sheet"] = {"template": "battles/invite.html"}
    return screen(
        request, f"battles/{battle.game_key}/battle.html", context, notice, query.urlencode()
    )
