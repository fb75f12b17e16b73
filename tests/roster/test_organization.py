import pytest

from roster.rules.squad_checks import squad_problems
from tests.troops import (
    BOOK,
    build,
    codes,
    command,
    file,
    led,
    legal_platoon,
    platoon,
    primate,
    squad,
)


def problems(entry):
    return sorted({p.code for p in squad_problems(build(file(platoon(entry))).squads[0], BOOK)})


def team(number, species="baboon", count=2):
    return primate(species, role="specialist", fireteam=number, count=count)


def test_b1_the_budget_is_pooled_over_platoons_unless_the_list_sets_its_own():
    gorillas = platoon(command(), *(squad(*led("gorilla")) for _ in range(3)))
    assert codes(file(gorillas)) == ["over-budget"]
    assert codes(file(gorillas, legal_platoon())) == []
    assert codes(file(gorillas, budget=408)) == []
    assert codes(file(gorillas, budget=407.5)) == ["over-budget"]
    assert codes(file(legal_platoon(), budget=0)) == ["over-budget"]


@pytest.mark.parametrize(("commands", "standards"), [(1, 2), (1, 4), (0, 4), (2, 3)])
def test_b2_a_platoon_is_one_command_squad_and_three_standard(commands, standards):
    squads = [command()] * commands + [squad(*led())] * standards
    assert codes(file(platoon(*squads))) == ["platoon-shape"]


def test_a_troop_with_no_platoon_is_not_legal():
    assert codes(file()) == ["platoon-shape"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        pytest.param(squad(*led(size=4)), ["squad-size"], id="B3-4"),
        pytest.param(squad(*led(size=10)), [], id="B3-10"),
        pytest.param(squad(*led(size=11)), ["squad-size"], id="B3-11"),
        pytest.param(squad(primate(count=5)), ["leader"], id="B4-no-sergeant"),
        pytest.param(squad(*led(), primate(role="sergeant")), ["leader"], id="B4-two"),
        pytest.param(squad(*led(), primate(role="xo")), ["leader"], id="B4-officer"),
        pytest.param(command(team(1), primate(role="sergeant")), ["leader"], id="B4-command"),
        pytest.param(squad(primate(role="co"), team(1), kind="command"), ["leader"], id="B4-no-xo"),
        pytest.param(command(*map(team, range(1, 5))), [], id="B5-four"),
        pytest.param(command(*map(team, range(1, 6))), ["fireteam"], id="B5-five"),
        pytest.param(command(team(1, count=3)), ["fireteam"], id="B5-three-strong"),
        pytest.param(command(team(1), primate()), ["fireteam"], id="B5-trooper"),
        pytest.param(command(team(1), team(None)), ["fireteam"], id="B5-no-team"),
        pytest.param(squad(*led(), team(1)), ["fireteam"], id="B5-standard"),
        pytest.param(squad(*led(), vehicles=[{"vehicle": "buggy"}] * 2), [], id="B6-two"),
        pytest.param(
            squad(*led(), vehicles=[{"vehicle": "buggy"}] * 3), ["too-many-vehicles"], id="B6-three"
        ),
        pytest.param(squad(*led(), primate("macaque")), ["squad-mix"], id="B11-monkeys"),
        pytest.param(squad(*led(), primate("lemur")), ["squad-mix"], id="B11-prosimian"),
        pytest.param(squad(*led(sergeant="gorilla")), [], id="B11-bigger-ape"),
        pytest.param(squad(*led(sergeant="chimpanzee")), ["squad-mix"], id="B11-same-size"),
        pytest.param(squad(*led(), primate("gorilla")), ["squad-mix"], id="B11-ape-trooper"),
        pytest.param(
            squad(primate("chimpanzee", role="sergeant", armor=["power-suit"]), primate(count=4)),
            ["squad-mix"],
            id="B11-natural-size",
        ),
        pytest.param(squad(*led("lemur"), primate("gibbon")), [], id="B11-no-monkeys"),
        pytest.param(command(team(1, "macaque"), team(2, "lemur")), [], id="B11-teams-apart"),
        pytest.param(
            command(team(1, count=1), team(1, "lemur", 1)), ["squad-mix"], id="B11-in-a-team"
        ),
    ],
)
def test_squad_rules(entry, expected):
    assert problems(entry) == expected


def test_an_ape_in_the_ranks_of_monkeys_breaks_a_ruling_and_a_lemur_the_games_own_rule():
    def standing(species):
        troop = build(file(platoon(squad(*led(), primate(species)))))
        (problem,) = squad_problems(troop.squads[0], BOOK)
        return problem.standing

    assert (standing("gorilla"), standing("lemur")) == ("ruling", "published")
