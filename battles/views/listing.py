"""The list of a player's battles, where one is renamed or archived."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from accounts.guests import actor, visitor
from battles.access import Sitting, battle_to_play
from battles.games import GAMES
from battles.listing import BattlePatch, Card, amend, find_battles
from battles.pages import pages_of
from core.errors import Problem
from core.shapes import OptionalName, Reference, Shape, to_json
from core.taps import Notice, screen, tap_attempt, tapped

PAGE_SIZE = 100


class Rename(Shape, tag_field="type", tag="rename"):
    battle: Reference
    name: OptionalName

    def patch(self) -> BattlePatch:
        return BattlePatch(name=self.name)

    def notice(self, before: Sitting) -> Notice:
        undo = to_json(Rename(self.battle, before.battle.name))
        return Notice(f"Renamed to {self.name.strip() or before.battle.title}", undo=undo)


class Archive(Shape, tag_field="type", tag="archive"):
    battle: Reference
    archived: bool

    def patch(self) -> BattlePatch:
        return BattlePatch(archived=self.archived)

    def notice(self, before: Sitting) -> Notice:
        undo = to_json(Archive(self.battle, not self.archived))
        done = "Archived" if self.archived else "Brought back"
        return Notice(f"{done} {before.battle}", undo=undo)


@require_http_methods(["GET", "HEAD", "POST"])
def battles(request: HttpRequest, shelf: str = "mine") -> HttpResponse:
    query, notice, opened = request.GET, None, None
    try:
        if "open" in query:
            opened = battle_to_play(request.user, query["open"])
        if request.method == "POST":
            notice, opened = _carry_out(request, tapped(request.POST, Rename | Archive)), None
    except Problem as problem:
        notice = Notice.of(problem)
    found = find_battles(user := visitor(request), shelf)
    page = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    closed = f"?page={page.number}" if page.number > 1 else "?"
    context = {
        "shelf": shelf,
        "page": page,
        "cards": [Card(battle, request.user.pk) for battle in page],
        "archived": 0 if page else find_battles(user, "archived").count(),
        "start_links": [link for game in GAMES.values() if (link := pages_of(game).start_link)],
        "closed": closed,
        "sheet": opened and {"sitting": opened, "closed": closed},
    }
    address = query.urlencode() if opened else closed[1:]
    return screen(request, "battles/battles.html", context, notice, address, keeps_query=True)


def _carry_out(request: HttpRequest, tap: Rename | Archive) -> Notice:
    before, user = battle_to_play(request.user, tap.battle), actor(request)
    tap_attempt(request, user.pk).once(lambda: amend(user, tap.battle, tap.patch()).battle.pk)
    return tap.notice(before)
