"""The computer in a stored battle: its tasks, its seat, undo and hints."""

import pytest
from django_tasks_db.models import DBTaskResult

from battles import computer
from battles.models import Battle
from tests.cast import example, refusal
from tests.rulebooks.club import upload
from tests.tasks import run_tasks

TROOPS = ["ember-company", "the-swarm"]


@pytest.fixture
def battle(owner, roll_off):
    return owner.battle(troops=TROOPS, computer={"b": "recruit"})


def now(person, battle):
    return person.get(f"battles/{battle['id']}/").json()


def log(person, battle):
    return person.get(f"battles/{battle['id']}/log/").json()["results"]


def pass_the_turn(person, battle):
    started = person.play(battle, "start_turn")
    person.play(battle, "end_turn")
    return started


def test_it_waits_for_its_turn_and_takes_it_as_commands_of_its_seat(owner, battle):
    assert (battle["state"]["strict"], bool(battle["state"]["map"])) == (True, True)
    assert [(s["yours"], s["computer"]) for s in battle["seats"]] == [
        (True, None),
        (False, "recruit"),
    ]
    run_tasks()
    assert now(owner, battle)["seq"] == 0
    pass_the_turn(owner, battle)
    run_tasks()
    its = log(owner, battle)[3:]
    assert {entry["seat"] for entry in its} == {"b"}
    types = [entry["command"]["type"] for entry in its]
    assert (types[0], "move" in types, types[-1]) == ("start_turn", True, "end_turn")
    assert now(owner, battle)["state"]["round"] == 2


def test_going_first_it_starts_unasked_unless_it_was_told_to_wait(owner, roll_off):
    roll_off("b")
    eager = owner.battle(troops=TROOPS, computer={"b": "recruit"})
    waiting = owner.battle(troops=TROOPS, computer={"b": "recruit"}, ready=False)
    assert refusal(owner.command(eager, "start_turn", platoon="a1")) == (409, "out-of-turn")
    run_tasks()
    assert [now(owner, b)["state"]["started"] for b in (eager, waiting)] == [["b1"], []]
    owner.play(waiting, "ready")
    run_tasks()
    assert now(owner, waiting)["state"]["started"] == ["b1"]


def test_no_one_else_plays_its_side_or_takes_its_map(owner, member, battle):
    assert refusal(owner.command(battle, "concede", side="b")) == (403, "forbidden")
    joining = {"code": battle["code"], "seat": "b"}
    assert refusal(member.post("battles/join/", joining)) == (409, "seat-taken")
    for setting in ({"map": False}, {"strict": False}):
        assert refusal(owner.command(battle, "set_table", **setting)) == (409, "computer-needs-map")


def test_it_tests_its_morale_in_the_players_turn_and_rolls_its_injuries(owner, battle):
    owner.play(battle, "start_turn")
    outcomes = {"b1s2p1": "wia"}
    shot = {"weapons": ["a1s2p1w1"], "target": "b1s2", "outcomes": outcomes, "overrule": True}
    x, y = battle["state"]["platoons"][1]["squads"][1]["primates"][0]["at"]
    squad = battle["state"]["platoons"][0]["squads"][1]["primates"]
    owner.play(battle, "place", to={p["id"]: [x + n, y + 3] for n, p in enumerate(squad)})
    owner.play(battle, "record_attack", **shot)
    run_tasks()
    assert log(owner, battle)[-1]["command"]["type"] == "morale"
    owner.play(battle, "concede", side="a")
    run_tasks()
    assert log(owner, battle)[-1]["command"]["type"] == "roll_injuries"


@pytest.mark.parametrize("commands", [3, 100], ids=["in mid-turn", "after its turn"])
def test_undo_takes_its_answer_back_and_redo_brings_the_same_one(owner, battle, commands):
    before = pass_the_turn(owner, battle)["state"]
    run_tasks(commands + 3)
    answered = now(owner, battle)
    assert refusal(owner.command(battle, "undo", seq=answered["seq"])) == (409, "nothing-to-undo")
    undone = owner.play(battle, "undo")
    assert (undone["state"], undone["seq"]) == (before, answered["seq"] + 1)
    assert log(owner, battle)[-1]["text"][1:] == ["The computer's answer goes with it."]
    run_tasks()
    assert now(owner, battle)["state"] == before
    assert owner.play(battle, "redo")["state"] == answered["state"]
    run_tasks()
    final = now(owner, battle)
    assert final["state"]["round"] == 2
    file = owner.get(f"battles/{battle['id']}/export/json").content
    assert upload(owner, file, "battles/import/").json()["state"] == final["state"]


def test_an_answer_that_the_player_has_built_on_stays(owner, battle):
    pass_the_turn(owner, battle)
    run_tasks()
    last = owner.play(battle, "start_turn")["seq"]
    refused = owner.command(battle, "undo", seq=2).json()
    assert (refused["code"], refused["entry"]) == ("log-conflict", last)


def test_after_a_change_to_the_game_a_redo_gets_a_new_answer(owner, battle):
    owner.play(battle, "mark_empty", weapon="a1s2p1w1")
    pass_the_turn(owner, battle)
    run_tasks()
    owner.play(battle, "undo")
    owner.play(battle, "undo", seq=1)
    assert owner.play(battle, "redo", seq=3)["state"]["started"] == ["a1"]
    run_tasks()
    assert now(owner, battle)["state"]["round"] == 2


def test_a_task_that_runs_twice_gives_one_command(owner, battle):
    pass_the_turn(owner, battle)
    for _ in range(2):
        computer.answer.call(owner.user.pk, battle["id"], 2)
    assert now(owner, battle)["seq"] == 3


def test_a_thought_is_dropped_if_the_player_undoes_meanwhile(owner, battle, monkeypatch):
    before = pass_the_turn(owner, battle)["state"]
    atomic = computer.transaction.atomic

    def undo_first(write):
        monkeypatch.undo()
        owner.play(battle, "undo")
        return atomic(write)

    monkeypatch.setattr(computer, "transaction", type("Late", (), {"atomic": undo_first}))
    computer.answer.call(owner.user.pk, battle["id"], 2)
    assert (now(owner, battle)["seq"], now(owner, battle)["state"]) == (3, before)


def test_an_imported_battle_is_played_on(owner, member, battle):
    pass_the_turn(owner, battle)
    file = owner.get(f"battles/{battle['id']}/export/json").content
    copy = upload(member, file, "battles/import/").json()
    run_tasks()
    assert now(member, copy)["state"]["round"] == 2


def test_one_user_cannot_keep_it_from_the_others(owner, member, roll_off, monkeypatch):
    monkeypatch.setattr(computer, "MAX_BATTLES_AT_ONCE", 3)
    setup = {"game": "monkeys", "troops": TROOPS, "computer": {"a": "recruit"}}
    for _ in range(3):
        owner.make("battles/", setup)
    assert refusal(owner.post("battles/", setup)) == (409, "computer-busy")
    theirs = member.make("battles/", setup)
    assert (Battle.objects.count(), DBTaskResult.objects.count()) == (4, 4)
    run_tasks(2)
    assert now(member, theirs)["seq"] == 1


def test_a_hint_can_be_posted_as_it_is(owner, battle):
    route = f"battles/{battle['id']}/"
    for title in ("Start your turn", "Move "):
        hint = owner.get(f"{route}hint/").json()
        assert (hint["title"].startswith(title), bool(hint["reason"])) == (True, True)
        owner.make(f"{route}commands/", hint["command"])
    owner.play(battle, "end_turn")
    assert refusal(owner.get(f"{route}hint/")) == (409, "no-hint")
    assert refusal(owner.get(f"battles/{owner.battle()['id']}/hint/")) == (409, "no-map")
    assert refusal(owner.get(f"battles/{owner.mission()['id']}/hint/")) == (409, "no-hint")


def test_it_refuses_a_battle_that_is_too_big_or_lacks_a_troop(owner):
    horde = example("the-swarm")
    horde = owner.troop(horde | {"platoons": horde["platoons"] * 10})["id"]
    setup = {"game": "monkeys", "computer": {"b": "veteran"}}
    too_big = owner.post("battles/", setup | {"troops": [horde, "red-fangs"]})
    assert refusal(too_big) == (413, "too-big")
    assert refusal(owner.post("battles/", setup | {"troops": ["red-fangs"]})) == (400, "malformed")
