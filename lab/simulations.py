"""Runs simulations as tasks, a few seconds of games to a task, so that users take turns."""

import logging
import time

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task

from accounts.models import User
from battles import files
from battles.models import Battle
from core import tasks
from core.errors import NotFound, Problem, Refusal
from core.shapes import to_json
from lab.models import Batch, Simulation
from lab.requests import NewSimulation
from lab.selfplay.duel import DuelReport
from lab.selfplay.game import Result, play, result_of

MAX_RUNNING = 2
MAX_KEPT = 20
BATCH_SECONDS = 1.5
Status = Simulation.Status

logger = logging.getLogger("django.simulations")


def simulations_of(user_id: str | None) -> QuerySet[Simulation]:
    """The newest first."""
    own = Simulation.objects.filter(owner=user_id).order_by("-created")
    return own.defer("plan_json", "rulebook_json", "typical_game_json")


def simulation_to_read(user: User | AnonymousUser, id: str) -> Simulation:
    if (simulation := simulations_of(user.pk).filter(pk=id).first()) is None:
        raise NotFound("There is no such simulation, or it is someone else's.")
    return simulation


@transaction.atomic
def start(user: User, request: NewSimulation) -> Simulation:
    plan, book, title = request.planned(user)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    own = simulations_of(user.pk)
    if own.filter(status=Status.RUNNING).count() >= MAX_RUNNING:
        message = f"You have {MAX_RUNNING} simulations running. Wait for one, or cancel it."
        raise Refusal("too-many-simulations", message)
    ended = own.exclude(status=Status.RUNNING).values_list("pk", flat=True)
    Simulation.objects.filter(pk__in=list(ended[MAX_KEPT:])).delete()
    simulation = Simulation.objects.create(
        owner=user,
        kind=str(plan.__struct_config__.tag),
        title=title,
        plan_json=to_json(plan),
        rulebook_json=to_json(book),
        games=plan.games,
    )
    tasks.enqueue(play_on, user.pk, simulation.pk, 0)
    return simulation


def cancel(simulation: Simulation) -> None:
    """Its task then reports on the games so far."""
    running = Simulation.objects.filter(pk=simulation.pk, status=Status.RUNNING)
    running.update(status=Status.CANCELLED)


def replay_of(simulation: Simulation) -> Battle:
    """A duel's typical game, as a battle of its owner's. It is made only once."""
    if simulation.replay:
        return simulation.replay
    if not simulation.typical_game_json:
        raise Refusal("no-replay", "Only a duel that has its report has a game to replay.")
    saved = files.read(simulation.typical_game_json.encode())
    with transaction.atomic():
        locked = Simulation.objects.select_for_update().get(pk=simulation.pk)
        locked.replay = locked.replay or files.restore(locked.owner, saved).battle
        locked.save(update_fields=["replay"])
        return locked.replay


@task(queue_name="slow")
def play_on(owner_id: str, simulation_id: str, played: int) -> None:
    """Plays some more games, or else makes the report. Run twice, it changes nothing."""
    unchanged = Simulation.objects.filter(pk=simulation_id, played=played, report_json="", error="")
    if (simulation := unchanged.first()) is None:
        return None
    if simulation.status != Status.RUNNING or played == simulation.games:
        return _report(simulation, unchanged)
    try:
        results = _next_games(simulation)
    except Problem as problem:
        return _fail(unchanged, problem.plain)
    except Exception:
        logger.exception("A simulation failed.")
        return _fail(unchanged, "Something went wrong in a game. The site's log has the details.")
    with transaction.atomic():
        if unchanged.update(played=(played := played + len(results))):
            Batch.objects.create(simulation_id=simulation_id, results_json=to_json(results))
            tasks.enqueue(play_on, simulation.owner_id, simulation_id, played)
    return None


def _next_games(simulation: Simulation) -> list[Result]:
    plan, book, results = simulation.plan, simulation.book, []
    deadline = time.monotonic() + BATCH_SECONDS
    for number in range(simulation.played, simulation.games):
        results.append(result_of(plan.pairing(number, book), book))
        if time.monotonic() > deadline:
            break
    return results


def _report(simulation: Simulation, unchanged: QuerySet[Simulation]) -> None:
    batches = simulation.batches.order_by("pk").values_list("results_json", flat=True)
    results = [r for batch in batches for r in msgspec.json.decode(batch, type=list[Result])]
    if not results:
        return
    plan, book, game = simulation.plan, simulation.book, b""
    report = plan.report(results, book)
    if isinstance(report, DuelReport):
        game = files.write_match(play(plan.pairing(report.typical_game, book), book)[1])
    status = Status.FINISHED if len(results) == simulation.games else Status.CANCELLED
    with transaction.atomic():
        unchanged.update(
            status=status, report_json=to_json(report), typical_game_json=game.decode()
        )
        simulation.batches.all().delete()


@transaction.atomic
def _fail(unchanged: QuerySet[Simulation], message: str) -> None:
    Batch.objects.filter(simulation__in=unchanged).delete()
    unchanged.update(status=Status.FAILED, error=message)
