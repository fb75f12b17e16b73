"""The pages that come before play: setting a game up, joining one, and who may watch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import actor, visitor
from battles import seats, starting, writer
from battles.access import (
    Invitation,
    Sitting,
    battle_to_delete,
    battle_to_manage,
    battle_to_rearrange,
    usual_name,
)
from battles.games import Game
from battles.models import Battle
from battles.setup import Setup
from core.errors import Problem
from core.links import Link, link_to
from core.taps import Notice, tap_attempt, tapped
from roster.search import troop_choices


@dataclass
class Invitations:
    """The links that bring someone in. Templates ask for them only where they show."""

    request: HttpRequest
    sitting: Sitting

    @property
    def to_join(self) -> Link:
        return self._joining(self.sitting.battle.code)

    @property
    def to_watch(self) -> Link:
        return link_to(self.request, self.sitting.battle.get_absolute_url())

    @property
    def own_seats(self) -> list[tuple[str, str, Link]]:
        seats, own = self.sitting.state.seats, self.sitting.user_id
        players = (player for player in self.sitting.players if player.user_id == own)
        return [(seats[p.seat], p.code, self._joining(p.code)) for p in players]

    def _joining(self, code: str) -> Link:
        return link_to(self.request, f"{reverse('join')}?code={code}")


def set_up_page(
    request: HttpRequest,
    game: Game[Any],
    context: dict[str, Any],
    adjust: Callable[[Any], Setup] = lambda setup: setup,
) -> HttpResponse:
    """For a game's own view: shows its `new.html`, and starts the battle that the form sends."""
    notice = None
    if request.method == "POST":
        try:
            setup, user = adjust(tapped(request.POST, game.setup)), actor(request)
            attempt = tap_attempt(request, user.pk)
            return redirect("battle", attempt.planned(lambda: starting.plan_start(user, setup)))
        except Problem as problem:
            notice = Notice.of(problem)
    status = notice.status if notice else 200
    return render(request, f"{game.key}/new.html", context | {"notice": notice}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    code = request.POST.get("code") or request.GET.get("code", "")
    sitting = invitation = notice = None
    try:
        if code or request.method == "POST":
            invitation = starting.look_up(request, code)
            sitting = Sitting(invitation.battle, request.user.pk)
        if invitation and request.method == "POST":
            joining, user = tapped(request.POST, starting.Joining), actor(request)
            attempt = tap_attempt(request, user.pk)
            id = attempt.planned(lambda: starting.plan_join(user, invitation, joining))
            return _back(request, reverse("battle", args=[id]))
    except Problem as problem:
        notice = Notice.of(problem)
    context: dict[str, Any] = {"code": code, "notice": notice}
    if sitting and invitation:
        context |= _what_is_offered(request, sitting, invitation)
    return render(request, "battles/join.html", context, status=notice.status if notice else 200)


def _what_is_offered(
    request: HttpRequest, sitting: Sitting, invitation: Invitation
) -> dict[str, Any]:
    seats, empty, host = sitting.state.seats, sitting.state.seats_without_troops, invitation.host
    if host:
        offered = [host.seat]
    elif empty:
        offered = list(empty)
    else:
        offered = sitting.free_seats if sitting.may_take_a_seat else []
    name = (host and host.name) or usual_name(visitor(request))
    troops = troop_choices(visitor(request))
    unseen = (id for group in troops.values() for id, name in group if name not in seats.values())
    return {
        "sitting": sitting,
        "invitation": invitation,
        "book": sitting.battle.book,
        "open_seats": {id: seats[id] for id in offered},
        "brings_a_troop": empty and not host,
        "troops": troops,
        "chosen": request.POST.get("troop") or next(unseen, None),
        "name": request.POST.get("name", name),
    }


@require_POST
def share_battle(request: HttpRequest, id: str) -> HttpResponse:
    battle = battle_to_manage(request.user, id).battle
    writer.set_visibility(battle, tapped(request.POST, starting.Sharing).visibility)
    messages.info(request, f"Who can watch: {battle.get_visibility_display().lower()}")
    return _back(request, battle.get_absolute_url())


@require_POST
def leave(request: HttpRequest, id: str) -> HttpResponse:
    battle = battle_to_rearrange(request.user, id).battle
    seat = tapped(request.POST, starting.Leaving).seat
    sitting = seats.leave(actor(request), battle.pk, seat)
    return redirect(battle if sitting.is_player else "battles")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_battle(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_delete(request.user, id)
    if request.method != "POST":
        is_shared = any(player.user_id != sitting.user_id for player in sitting.players)
        return render(
            request, "battles/delete.html", {"row": sitting.battle, "is_shared": is_shared}
        )
    seats.abandon(actor(request), Battle.objects.filter(pk=id))
    messages.info(request, f"Deleted {sitting.battle}")
    return redirect("battles")


def _back(request: HttpRequest, page: str) -> HttpResponse:
    """To the part of the battle that the form was on."""
    return redirect(
        page + {"invite": "?invite=1", "report": "report/"}.get(request.POST.get("from", ""), "")
    )
