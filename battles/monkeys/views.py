from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from accounts.guests import visitor
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.wording import BATTLEFIELDS, LEVELS, SCENARIOS
from battles.views.lobby import set_up_page
from roster.examples import ALL_EXAMPLES
from roster.search import troop_choices
from rulebooks.starter import LATEST


@require_http_methods(["GET", "HEAD", "POST"])
def new_battle(request: HttpRequest) -> HttpResponse:
    troops, form = troop_choices(visitor(request)), request.POST or request.GET
    usual = request.GET.get("troop") or next(iter(troops["Your troops"]), ALL_EXAMPLES)[0]
    first, second, *_ = [*request.POST.getlist("troops"), usual, ALL_EXAMPLES[1]]
    context = {
        "troops": troops,
        "sides": [
            ("a", "First side", first, form.get("computer.a", "")),
            ("b", "Second side", second, form.get("computer.b", "")),
        ],
        "players": {"": "A person"} | LEVELS,
        "scenarios": SCENARIOS,
        "battlefields": BATTLEFIELDS | {"empty": "Empty, to paint"},
    }
    return set_up_page(request, MONKEYS, context, _as_a_page_means_it)


def _as_a_page_means_it(setup: NewMonkeysBattle) -> NewMonkeysBattle:
    has_map = setup.map or setup.strict or bool(setup.computer)
    are_examples = all(troop in ALL_EXAMPLES for troop in setup.troops)
    return replace(
        setup,
        rulebook=setup.rulebook or (LATEST if are_examples else None),
        map=has_map,
        battlefield=setup.battlefield if has_map else None,
        keep=len(setup.troops) == 1,
        ready=False,
    )
