"""Self-play on a site: its tasks, its limits and its replay."""

import pytest

from lab import simulations
from lab.models import Batch
from tests.cast import example, refusal
from tests.tasks import run_tasks
from tests.troops import file, platoon, primate, squad

FEW = file(platoon(squad(primate(count=3))), name="Few", rulebook="latest")


@pytest.fixture(autouse=True)
def a_game_to_a_task(monkeypatch):
    monkeypatch.setattr(simulations, "BATCH_SECONDS", 0)


def duel(person, **fields):
    troop = person.troop(FEW)["id"]
    return person.post(
        "simulations/", {"kind": "duel", "troop": troop, "opponent": troop, "games": 3} | fields
    )


def now(person, made):
    return person.get(f"simulations/{made.json()['id']}/").json()


def test_a_duel_shows_its_progress_and_then_its_report_and_is_repeatable(owner):
    made = duel(owner)
    assert (made.status_code, made.json()["status"], made.json()["report"]) == (
        201,
        "running",
        None,
    )
    run_tasks(2)
    assert now(owner, made)["played"] == 2
    again = duel(owner)
    run_tasks()
    done = now(owner, made)
    assert (done["status"], done["report"]["troops"][0]["wins"]["games"]) == ("finished", 3)
    assert now(owner, again)["report"] == done["report"]
    assert not Batch.objects.exists()


def test_the_typical_game_becomes_one_finished_battle_that_its_winner_won(owner):
    made = duel(owner, opponent="the-swarm")
    route = f"simulations/{made.json()['id']}/replay/"
    assert refusal(owner.post(route)) == (409, "no-replay")
    run_tasks()
    battle = owner.make(route)
    (winner,) = (s["name"] for s in battle["seats"] if s["id"] == battle["state"]["winner"])
    assert (battle["status"], winner, owner.make(route)["id"]) == (
        "finished",
        "The Swarm",
        battle["id"],
    )


@pytest.mark.parametrize("played", [0, 2])
def test_cancelling_stops_it_and_reports_on_what_was_played(owner, played):
    made = duel(owner, games=100)
    run_tasks(played)
    assert owner.make(f"simulations/{made.json()['id']}/cancel/")["status"] == "cancelled"
    assert run_tasks() == 1
    stopped = now(owner, made)
    assert (stopped["status"], stopped["played"], bool(stopped["report"])) == (
        "cancelled",
        played,
        bool(played),
    )
    assert owner.browser.get(stopped["page"]).status_code == 200


def test_a_task_that_runs_twice_counts_once(owner):
    made = duel(owner)
    for _ in range(2):
        simulations.play_on.call(owner.user.pk, made.json()["id"], 0)
    assert (now(owner, made)["played"], Batch.objects.count()) == (1, 1)


def test_users_take_turns_and_each_has_a_share(owner, member, monkeypatch):
    monkeypatch.setattr(simulations, "MAX_KEPT", 1)
    own = [duel(owner, games=4) for _ in range(2)]
    assert refusal(duel(owner)) == (409, "too-many-simulations")
    theirs = duel(member, games=4)
    run_tasks(4)
    assert now(member, theirs)["played"] >= sum(now(owner, made)["played"] for made in own)
    run_tasks()
    newest = duel(owner).json()["id"]
    kept = [each["id"] for each in owner.get("simulations/").json()["results"]]
    assert kept == [newest, own[1].json()["id"]]


def test_what_cannot_be_played_is_refused_at_once(owner):
    horde = example("the-swarm")
    horde = owner.troop(horde | {"platoons": horde["platoons"] * 7})["id"]
    assert refusal(duel(owner, opponent=horde)) == (413, "too-big")
    assert refusal(duel(owner, opponent=owner.troop(file())["id"])) == (409, "empty-troop")
    assert refusal(duel(owner, games=2001)) == (400, "malformed")


@pytest.mark.parametrize(("board", "status"), [([48, 72], "finished"), ([2, 2], "failed")])
def test_a_draft_is_judged_as_it_stood_or_says_why_it_cannot_be(owner, board, status):
    draft = owner.make("rulebooks/latest/fork/")
    route, book = f"rulebooks/drafts/{draft['id']}/edits/", draft["rulebook"]
    owner.make(
        route, {"type": "set", "section": "battle", "value": book["battle"] | {"board": board}}
    )
    options = book["options"] | {"round_limit": 1}
    owner.make(route, {"type": "set", "section": "options", "value": options})
    made = owner.post("simulations/", {"kind": "balance", "draft": draft["id"], "games": 3})
    owner.make(route, {"type": "undo"})
    run_tasks()
    done = now(owner, made)
    assert done["status"] == status
    assert done["report"]["median_rounds"] == 1 if done["report"] else "board" in done["error"]
    assert owner.browser.get(done["page"]).status_code == 200
