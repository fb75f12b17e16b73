import random
from contextlib import suppress
from math import ceil

import msgspec
import pytest
from django.db.models import F
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.errors import Problem
from core.shapes import parse
from roster import models, sources, writer
from roster.loading import load, load_many
from roster.rules.edits import Edit, RedoEdit, UndoEdit
from roster.rules.edits.base import places
from roster.rules.file import TroopFile
from rulebooks.catalogue import version_id
from rulebooks.models import Version
from tests.cast import Person, example, refusal
from tests.troops import BOOK, files


def stored(id):
    row = models.Troop.objects.get(pk=id)
    (from_rows,) = load_many([row])
    assert load(row).troop == from_rows.troop, "what is remembered is what the rows hold"
    return from_rows.troop


def breakers(troop):
    return troop["platoons"][0]["squads"][1]


def any_edit(troop, pick):
    ids = [place.part.id for place in places(troop)] or ["none"]
    part = {"target": pick.choice(ids), "stack": pick.random() < 0.5}
    only, slot = {"target": part["target"]}, {"slot": pick.choice([0, 0, 1, 2])}

    def one(section):
        return pick.choice(list(getattr(BOOK, section)))

    type, fields = pick.choice(
        [
            ("add_platoon", {}),
            ("add_squad", only),
            ("add_primates", only | {"species": one("species")}),
            ("add_vehicle", only | {"vehicle": one("vehicles")}),
            ("remove", part),
            ("copy", part),
            ("move", part | {"to": pick.choice(ids)}),
            ("reorder", only | {"direction": pick.choice(["up", "down"])}),
            ("rename", part | {"name": "Bo"}),
            ("set_notes", part | {"notes": "Brave"}),
            ("set_budget", {"budget": pick.choice([None, 12.5])}),
            ("set_species", part | {"species": one("species")}),
            ("set_role", part | {"role": "specialist", "fireteam": 2}),
            ("set_talent", part | {"talent": one("talents")}),
            ("set_weapon", part | slot | {"weapon": pick.choice([None, one("weapons")])}),
            ("set_ammo", part | slot | {"ammo": one("ammo")}),
            ("add_spare", part | slot | {"ammo": one("ammo")}),
            ("set_accessory", part | slot | {"accessory": one("accessories")}),
            ("set_armor", part | {"armor": one("armor")}),
        ]
    )
    return parse({"type": type, **fields}, Edit)


@given(data=files)
def test_any_troop_reads_back_from_its_rows(owner, data):
    troop = sources.from_file(parse(data, TroopFile))
    assert stored(writer.create(owner.user, troop).row.pk) == troop


@settings(max_examples=ceil(settings().max_examples / 4))
@given(seed=st.integers())
def test_every_edit_is_stored_and_can_be_undone_and_redone(owner, seed):
    pick = random.Random(seed)
    roster = writer.create(owner.user, sources.from_file(sources.example_file("red-fangs")))
    id, history = roster.row.pk, [roster.troop]
    for _ in range(25):
        with suppress(Problem):
            roster, summary = writer.edit(id, any_edit(history[-1], pick))
            history += [roster.troop] if summary else []
        assert stored(id) == history[-1]
    assert len(history) > 2
    for edit, troops in ((UndoEdit(), history[-2::-1]), (RedoEdit(), history[1:])):
        for troop in troops:
            writer.edit(id, edit)
            assert stored(id) == troop


def test_deleting_marks_a_primates_row_and_undo_brings_the_same_one_back(owner):
    troop = owner.troop()
    cinder = models.Primate.objects.filter(name="Cinder")
    owner.edit(troop, "remove", target=breakers(troop)["id"])
    assert cinder.get().deleted
    assert owner.edit(troop, "undo")["platoons"] == troop["platoons"]
    assert not cinder.get().deleted


def test_a_new_edit_ends_redo_and_only_so_many_steps_are_kept(owner, monkeypatch):
    monkeypatch.setattr(writer, "UNDO_STEPS", 2)
    monkeypatch.setattr(writer, "TRIM_EVERY", 1)
    troop = owner.troop()
    path = f"troops/{troop['id']}/edits/"
    for budget in (1, 2, 3):
        owner.edit(troop, "set_budget", budget=budget)
    assert [owner.edit(troop, "undo")["budget"] for _ in range(2)] == [2, 1]
    assert refusal(owner.post(path, {"type": "undo"})) == (409, "nothing-to-undo")
    owner.edit(troop, "set_budget", budget=9)
    assert refusal(owner.post(path, {"type": "redo"})) == (409, "nothing-to-redo")


def test_of_two_tabs_at_one_revision_only_one_writes(at_once):
    owner = Person()
    troop = owner.troop()
    edit = {"type": "add_platoon", "expected_revision": troop["revision"]}
    tabs = [lambda: owner.post(f"troops/{troop['id']}/edits/", edit).status_code] * 2
    assert sorted(at_once(*tabs)) == [200, 409]
    assert len(stored(troop["id"]).platoons) == 2


def test_new_data_never_changes_an_old_list(owner, monkeypatch):
    old = owner.troop()
    dearer = replace(BOOK, ammo=BOOK.ammo | {"hi-ex": replace(BOOK.ammo["hi-ex"], cost=18)})
    content = msgspec.json.encode(dearer).decode()
    newer = Version.objects.create(id=version_id(dearer), name="Dearer", content=content)
    monkeypatch.setattr(sources, "starter_id", lambda: newer.pk)
    assert owner.troop(example("red-fangs"))["cost"] == 351.5
    assert owner.get(f"troops/{old['id']}/").json() == old
    assert owner.make(f"troops/{old['id']}/copy/")["cost"] == 341.5


@pytest.mark.parametrize(
    ("edit", "answer"),
    [
        ({"type": "remove", "target": "gone"}, (409, "no-such-part")),
        ({"type": "set_ammo", "ammo": "ap"}, (400, "malformed")),
        ({"type": "rename", "name": " "}, (400, "malformed")),
        ({"type": "add_vehicle", "vehicle": "tank"}, (400, "malformed")),
        ({"type": "load_squad", "ammo": "missile"}, (409, "ammo-mismatch")),
    ],
)
def test_an_edit_that_makes_no_sense_changes_nothing(owner, edit, answer):
    troop = owner.troop()
    response = owner.post(f"troops/{troop['id']}/edits/", {"target": breakers(troop)["id"], **edit})
    assert refusal(response) == answer
    assert owner.get(f"troops/{troop['id']}/").json() == troop


def test_an_edit_that_was_rolled_back_is_not_remembered_for_another(owner):
    troop = owner.troop()
    for _ in range(2):
        owner.post(f"troops/{troop['id']}/edits/", {"type": "add_platoon"}, key="once")
    # As another process would write it, unseen by this one's cache.
    models.Troop.objects.update(revision=F("revision") + 1, updated=timezone.now())
    assert len(stored(troop["id"]).platoons) == 2
