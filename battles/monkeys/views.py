from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from accounts.guests import visitor
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.wording import SCENARIOS
from battles.views.lobby import set_up_page
from roster.examples import EXAMPLES
from roster.search import troop_choices


@require_http_methods(["GET", "HEAD", "POST"])
def new_battle(request: HttpRequest) -> HttpResponse:
    troops = troop_choices(visitor(request))
    usual = request.GET.get("troop") or next(iter(troops["Your troops"]), EXAMPLES)[0]
    first, second, *_ = [*request.POST.getlist("troops"), usual, EXAMPLES[-1]]
    context = {"troops": troops, "first": first, "second": second, "scenarios": SCENARIOS}
    return set_up_page(request, MONKEYS, context, _keep_a_lone_side)


def _keep_a_lone_side(setup: NewMonkeysBattle) -> NewMonkeysBattle:
    return replace(setup, keep=len(setup.troops) == 1)
