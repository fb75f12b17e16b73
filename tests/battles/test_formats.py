"""What is stored in an older format is upgraded as it is read, and a newer one is refused."""

import json
from dataclasses import replace

import pytest

from battles import writer
from battles.games import GAMES
from battles.models import Battle, Entry
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules import firing, plan
from core.errors import Refusal
from roster.models import UndoStep
from tests.battles.test_files import bring, export
from tests.cast import example, refusal
from tests.rulebooks.club import club_file, upload

NEWER = (409, "newer-format")
ATTACK = {"weapons": ["a1s2p3w1"], "target": "b1s3", "dice": {"effect": [6], "wound": [2]}}


def rewrite(battle, change):
    row = Battle.objects.get(pk=battle["id"])
    state = json.loads(row.state_json)
    change(state)
    row.state_json = json.dumps(state)
    row.save()
    return row


@pytest.mark.parametrize("shape", [{"weather": "rain"}, {"platoons": "elsewhere"}])
def test_a_newer_state_takes_no_command_and_loses_nothing(owner, shape):
    battle = owner.battle()
    stored = rewrite(battle, lambda state: state.update(shape, format=99))
    assert refusal(owner.command(battle, "start_turn")) == NEWER
    assert refusal(owner.get(f"battles/{battle['id']}/")) == NEWER
    assert Battle.objects.get().state_json == stored.state_json
    page = owner.browser.get(battle["page"])
    assert (page.status_code, "saved by a newer Bandolier" in page.text) == (409, True)
    assert owner.browser.get("/battles/").status_code == 200


def test_a_newer_entry_is_neither_undone_nor_exported_as_an_older_one(owner):
    battle = owner.battle()
    owner.play(battle, "start_turn")
    Entry.objects.filter(seq=1).update(format=99)
    assert refusal(owner.command(battle, "undo")) == NEWER
    assert refusal(owner.get(f"battles/{battle['id']}/export/json")) == NEWER
    assert not Entry.objects.exclude(undone_by=None)


def test_a_newer_undo_step_of_a_troop_is_refused(owner):
    troop = owner.troop()
    owner.edit(troop, "set_budget", budget=1)
    UndoStep.objects.update(format=2)
    assert refusal(owner.post(f"troops/{troop['id']}/edits/", {"type": "undo"})) == NEWER


def test_a_newer_file_of_any_kind_says_so(owner):
    battle = json.loads(export(owner, owner.battle()["id"]))
    entries = [battle["entries"][0] | {"format": 99}]
    for response in (
        bring(owner, battle | {"format": 2}),
        bring(owner, battle | {"entries": entries}),
        owner.post("troops/", example("red-fangs") | {"format": 2}),
        upload(owner, club_file() | {"format": 2}),
    ):
        assert refusal(response) == (400, "malformed")
        assert "saved by a newer Bandolier" in response.json()["detail"]


def test_an_older_state_and_its_checkpoints_go_through_each_step(owner, monkeypatch):
    battle = owner.battle()
    owner.play(battle, "start_turn")
    rewrite(battle, lambda state: state.update(mode=state.pop("scenario")))
    Entry.objects.filter(seq=0).update(
        checkpoint=Entry.objects.get(seq=0).checkpoint.replace('"scenario"', '"mode"')
    )
    steps = [
        lambda state, book: state.update(kind=state.pop("mode")),
        lambda state, book: state.update(scenario=state.pop("kind")),
    ]
    monkeypatch.setitem(GAMES, "monkeys", replace(MONKEYS, state_upgrades=steps))
    for command in ("end_turn", "undo", "undo", "redo"):
        state = owner.play(battle, command)["state"]
        assert (state["format"], state["scenario"]) == (3, "battle")


class TestAfterTheRulesChange:
    @pytest.fixture
    def battle(self, owner, monkeypatch):
        """Entry 2 moves a squad, 3 stuns the first lemur, and 4 wounds it. Then armor doubles."""
        monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 1)
        battle = owner.battle()
        owner.play(battle, "start_turn")
        owner.play(battle, "move", squad="a1s4")
        owner.play(battle, "set_condition", unit="b1s3p2", condition="stunned")
        owner.play(
            battle, "attack", **ATTACK | {"cover": True, "dice": {"effect": [2], "wound": [2]}}
        )
        shot_at = plan.shot_at

        def tougher(*args):
            shot = shot_at(*args)
            shot.defense *= 2
            return shot

        monkeypatch.setattr(plan, "shot_at", tougher)
        return battle

    @staticmethod
    def lemur(battle):
        return battle["state"]["platoons"][1]["squads"][2]["primates"][1]["status"]

    def test_an_unrelated_entry_is_undone_and_the_wound_stands(self, owner, battle):
        assert self.lemur(owner.play(battle, "undo", seq=2)) == "wia"

    def test_an_entry_that_the_attack_rests_on_is_not(self, owner, battle):
        assert refusal(owner.command(battle, "undo", seq=3)) == (409, "log-conflict")

    def test_the_attack_is_redone_as_it_fell_unless_its_ground_has_shifted(self, owner, battle):
        assert self.lemur(owner.play(battle, "undo", seq=4)) == "ok"
        owner.play(battle, "undo", seq=2)
        owner.play(battle, "undo", seq=3)
        assert refusal(owner.command(battle, "redo", seq=4)) == (409, "log-conflict")
        owner.play(battle, "redo", seq=3)
        assert self.lemur(owner.play(battle, "redo", seq=4)) == "wia"

    def test_a_command_that_is_now_forbidden_still_flips(self, owner, battle, monkeypatch):
        def forbid(*args):
            raise Refusal("peace", "No one fights any more.")

        monkeypatch.setattr(firing, "plan_attack", forbid)
        owner.play(battle, "undo", seq=2)
        owner.play(battle, "undo", seq=4)
        assert self.lemur(owner.play(battle, "redo", seq=4)) == "wia"


@pytest.mark.parametrize(
    "event",
    [
        {
            "type": "weapon_set",
            "weapon": "a1s2p3w1",
            "ammo": "ap",
            "empty": False,
            "spares": ["gum"],
        },
        {"type": "reloaded", "weapon": "a1s2p3w1", "ammo": "ap", "from_spare": True},
    ],
)
def test_a_damaged_entry_that_came_undone_in_a_file_is_never_redone(owner, event):
    battle = owner.battle()
    owner.play(battle, "set_weapon", weapon="a1s2p3w1", ammo="ap")
    owner.play(battle, "undo")
    file = json.loads(export(owner, battle["id"]))
    file["entries"][1]["events"] = [event]
    assert refusal(owner.command(bring(owner, file).json(), "redo")) == (409, "log-conflict")
