from typing import Any

import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from accounts.guests import actor, visitor
from battles import log, undo, writer
from battles.access import Sitting, battle_to_play, battle_to_watch, battles_of
from battles.engine import Command
from battles.games import MONKEYS
from battles.lobby import troop_choices
from battles.monkeys.board import Board
from battles.monkeys.rules.firing import Attack
from battles.monkeys.sheets import sheet_for
from core.errors import Problem
from core.taps import Notice, screen, tap_attempt, tapped

RECENT_ENTRIES = 8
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
        seq = attempt.once(lambda: str(writer.play(user, id, order).battle.seq))
    except Problem as problem:
        again = ""
        if order and problem.code == "confirm-needed":
            again = msgspec.json.encode(replace(order, confirm=True)).decode()
        sitting = battle_to_watch(user, id)
        return _battle_screen(request, sitting, request.GET, Notice.of(problem, again))
    sitting = battle_to_watch(user, id)
    (entry,) = log.told(sitting, log.entries_of(sitting).filter(seq=seq))
    notice = Notice(" ".join(entry.text[:4]), undoable=isinstance(order, Command))
    query = QueryDict(f"entry={seq}" if isinstance(order, Attack) else "")
    return _battle_screen(request, sitting, query, notice)


@require_safe
def battle_log(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    entries = log.entries_of(sitting).order_by("-seq")
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"battle": sitting.battle, "page": page, "log": log.told(sitting, page)}
    return render(request, "battles/log.html", context)


def _battle_screen(
    request: HttpRequest, sitting: Sitting, query: QueryDict, notice: Notice | None = None
) -> HttpResponse:
    battle, state = sitting.battle, sitting.state
    context: dict[str, Any] = {
        "sitting": sitting,
        "battle": battle,
        "state": state,
        "book": battle.book,
        "version": battle.rulebook_id,
        "log": log.told(sitting, log.entries_of(sitting).order_by("-seq")[:RECENT_ENTRIES]),
        "undo": undo.latest_to_undo(sitting),
        "redo": undo.latest_to_redo(sitting),
    }
    if battle.game is MONKEYS:
        form = request.POST if notice and notice.is_refusal else query
        context["board"] = Board(state, battle.book, sitting.seats)
        context["sheet"] = sheet_for(sitting, query, form)
        context["fresh"] = ("expected_seq", battle.seq)
        if battle.status == "lobby":
            context["troops"] = troop_choices(visitor(request))
    elif query.get("hero") in sitting.seats:
        context["sheet"] = {
            "template": "battles/elite/gear.html",
            "hero": state.hero(query["hero"]),
        }
    if "menu" in query and sitting.is_player:
        context["sheet"] = {"template": f"battles/{battle.game_key}/menu.html"}
    template = f"battles/{battle.game_key}/battle.html"
    return screen(request, template, context, notice, query.urlencode())
