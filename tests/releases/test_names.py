"""A script that imports from the public modules keeps working."""

import json

import pytest

from battles import writer
from battles.monkeys.rules.setting_up import SetTable
from roster import sources
from tests.releases.keep_site import FOLDER, read
from tests.releases.names import find, parameters


def takes_the_same_calls(then, now):
    def by_position(listed):
        return [name for name, is_positional, _ in listed if is_positional]

    def required(listed):
        return {name for name, _, is_optional in listed if not is_optional}

    return (
        by_position(now)[: len(by_position(then))] == by_position(then)
        and {name for name, *_ in now} >= {name for name, *_ in then}
        and required(now) <= required(then)
    )


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        (lambda a, b=1, c=2: None, True),
        (lambda a, b: None, False),
        (lambda a, c=2, b=1: None, False),
        (lambda a, *, b=1: None, False),
        (lambda a, renamed=1: None, False),
    ],
)
def test_a_changed_signature_is_noticed(today, expected):
    assert takes_the_same_calls(parameters(lambda a, b=1: None), parameters(today)) == expected


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*-names.json.gz")), ids=lambda file: file.name)
def test_every_released_name_is_there_and_takes_the_same_calls(file):
    kept = json.loads(read(file))
    changed = [n for n, then in kept.items() if not takes_the_same_calls(then, parameters(find(n)))]
    assert changed == []


def test_the_writer_still_starts_either_game_by_name(owner):
    troops = [sources.named(owner.user, key) for key in sources.EXAMPLES]
    writer.require_one_version(troops, [troops[0].rulebook])
    battle = writer.start_monkeys(owner.user, troops, SetTable(map=True), "link").battle
    mission = writer.start_elite(owner.user, ["Ana"], "Pistol").battle
    assert (battle.title, battle.visibility) == ("Red Fangs vs Canopy Guard", "link")
    assert (mission.title, mission.game_key) == ("Ana", "elite")
