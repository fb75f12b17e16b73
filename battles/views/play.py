"""The screen that a battle is played on."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from accounts.guests import actor
from battles import log, undo, writer
from battles.access import Sitting, battle_to_play, battle_to_watch
from battles.engine import Command, Undo
from battles.live import feeds, screens
from battles.live.parts import Viewer
from battles.pages import pages_of
from battles.views.lobby import Invitations
from core.errors import Problem
from core.shapes import to_json
from core.taps import Notice, screen, tap_attempt, tapped


@gzip_page
@require_http_methods(["GET", "HEAD", "POST"])
def battle(request: HttpRequest, id: str) -> HttpResponse:
    if request.method != "POST":
        return _battle_screen(request, battle_to_watch(request.user, id), request.GET)
    sitting, user, order = battle_to_play(request.user, id), actor(request), None
    game = sitting.battle.game
    pages = pages_of(game)
    try:
        if notice := pages.own_tap(request.POST, user.pk):
            return _battle_screen(request, battle_to_watch(user, id), request.GET, notice)
        order = tapped(request.POST, game.commands)
        pages.fill_in(order, user.pk)
        sitting, seq = writer.play_once(tap_attempt(request, user.pk), user, id, order, sitting)
    except Problem as problem:
        return _battle_screen(
            request, battle_to_watch(user, id), request.GET, _refusal(problem, order)
        )
    (entry,) = log.narrated(sitting, sitting.entry_at(seq))
    message, dice = pages.told(entry, sitting.state)
    notice = pages.after_tap(order, request.POST, user.pk) or Notice(
        message,
        dice=dice,
        undo=to_json(Undo(seq=seq)) if isinstance(order, Command) else "",
        is_warning=entry.has_warning,
    )
    return _battle_screen(request, sitting, QueryDict(request.POST.get("then", "")), notice)


@gzip_page
@require_safe
def big_screen(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    context = screens.context(sitting, Viewer(is_display=True))
    context |= {"invitations": Invitations(request, sitting), "view": feeds.DISPLAY}
    return screen(request, f"{sitting.battle.game_key}/display.html", context)


@require_safe
def updates(request: HttpRequest, id: str) -> HttpResponse:
    """With `poll` it only says how far the battle is, for a page whose stream can't get through."""
    sitting = battle_to_watch(request.user, id)
    if "poll" in request.GET:
        return JsonResponse({"seq": sitting.battle.seq})
    view = feeds.DISPLAY if request.GET.get("view") == feeds.DISPLAY else feeds.TABLE
    return feeds.page_stream(sitting, view)


def _refusal(problem: Problem, order: Command | None) -> Notice:
    """With the tap that goes ahead, where the player may."""
    if order and problem.code == "confirm-needed":
        return Notice.of(problem, to_json(replace(order, confirm=True)))
    if order and "may_overrule" in problem.details:
        return Notice.of(problem, to_json(replace(order, overrule=True)))
    if "may_undo" in problem.details:
        return Notice.of(problem, to_json(Undo(seq=undo.in_the_way(problem))))
    return Notice.of(problem)


def _battle_screen(
    request: HttpRequest, sitting: Sitting, query: QueryDict, notice: Notice | None = None
) -> HttpResponse:
    battle, state = sitting.as_shown().battle, sitting.state
    context: dict[str, Any] = screens.context(sitting, Viewer(tuple(sitting.seats))) | {
        "invitations": Invitations(request, sitting),
        "undo": undo.latest_to_undo(sitting),
        "redo": undo.latest_to_redo(sitting),
        "view": feeds.TABLE,
    }
    if battle.status == "finished":
        context["ending"] = undo.ending(sitting)
    form = request.POST if notice and notice.is_refusal else query
    context |= pages_of(battle.game).context(request, sitting, state, query, form)
    if "menu" in query:
        context["sheet"] = {"template": f"{battle.game_key}/menu.html"}
    if "invite" in query and sitting.is_player:
        context["sheet"] = {"template": "battles/invite.html"}
    return screen(request, f"{battle.game_key}/battle.html", context, notice, query.urlencode())
