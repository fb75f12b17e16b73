"""A long log stays quick to undo in, and its file always imports."""

import pytest

from battles import files, writer
from battles.engine import replay
from battles.models import Battle
from core.files import MAX_BYTES
from tests.battles.test_files import bring, export
from tests.cast import refusal

PAINT = {"terrain": "cover", "squares": [[x, y] for x in range(48) for y in range(72)]}


def test_an_export_over_the_usual_limit_imports_and_a_full_log_can_still_end(owner, monkeypatch):
    battle = owner.battle(map=True)
    monkeypatch.setattr(writer, "MAX_LOG_BYTES", MAX_BYTES + 200_000)
    monkeypatch.setattr(files, "MAX_CHECKED", 100_000)
    while (answer := owner.command(battle, "paint", **PAINT)).status_code == 200:
        pass
    assert refusal(answer) == (409, "log-full")
    ended, content = owner.play(battle, "finish"), export(owner, battle["id"])
    assert MAX_BYTES < len(content) < Battle.objects.get().log_bytes + 20_000
    assert bring(owner, content).json()["state"] == ended["state"]
    assert refusal(bring(owner, b" " + content)) == (413, "too-big")


def test_undoing_an_early_entry_makes_the_later_checkpoints_anew(owner, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 3)
    mission = owner.mission()
    for hero in ["h1", *["h2"] * 9]:
        owner.play(mission, "wound", hero=hero)
    owner.play(mission, "undo", seq=1)
    battle = Battle.objects.get()
    records = [entry.record(battle.game) for entry in battle.entries.order_by("seq")]
    stored = dict(battle.entries.exclude(checkpoint="").values_list("seq", "checkpoint"))
    assert sorted(stored) == [0, 3, 6, 9]
    for seq, checkpoint in stored.items():
        assert battle.read_state(checkpoint) == replay(battle.game.state(), records[: seq + 1])


@pytest.mark.django_db(transaction=True)
def test_a_command_that_is_overtaken_is_decided_again(owner, monkeypatch):
    mission, decide = owner.mission(), writer.decide
    owner.play(mission, "equip", hero="h1", name="Gun")

    def overtaken(*args):
        monkeypatch.setattr(writer, "decide", decide)
        for _ in range(3):
            owner.play(mission, "activate", weapon="w1")
        return decide(*args)

    monkeypatch.setattr(writer, "decide", overtaken)
    assert refusal(owner.command(mission, "activate", weapon="w1")) == (409, "no-ammo")
