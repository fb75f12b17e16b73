"""Self-play as plain functions, and its command."""

import json
from collections import Counter
from random import Random

import pytest

from lab.selfplay import search
from lab.selfplay.balance import Balance
from lab.selfplay.duel import Duel
from lab.selfplay.game import Entrant, Pairing, Result, Showing, play, result_of
from lab.selfplay.lists import ammo_trials, appraised, field
from lab.selfplay.rates import rate
from lab.selfplay.recipes import Recipe, list_from, varied
from lab.selfplay.skill import Skill
from roster.examples import example_file
from rulebooks.starter import latest
from tests.servers import complaint, manage

BOOK = latest()
EMBER, SWARM = (Entrant(example_file(key)) for key in ("ember-company", "the-swarm"))


def primates(file):
    return [p for squad in file.platoons[0].squads for p in squad.primates for _ in range(p.count)]


def made_up(winner, rounds=5, first=0):
    return Result(winner, "points", first, rounds, [Showing(0.1, 1, []), Showing(0.3, 0, [])])


@pytest.mark.parametrize(("wins", "margin"), [(50, 0.0962), (0, 0.037), (100, 0.037), (80, 0.0888)])
def test_the_margin_of_error_is_wilsons(wins, margin):
    assert rate([True] * wins + [False] * (100 - wins)).margin == margin


@pytest.mark.parametrize("player", ["veteran", "random"])
def test_a_seed_settles_the_game(player):
    entrants = EMBER, Entrant(SWARM.troop, player)
    first, again, other = (play(Pairing(entrants, seed), BOOK)[1].state for seed in "xxy")
    assert first == again != other


def test_a_duel_swaps_sides_and_keeps_each_troops_figures_its_own():
    duel = Duel((EMBER, SWARM), games=2)
    pairings = [duel.pairing(number, BOOK) for number in range(2)]
    assert [pairing.swapped for pairing in pairings] == [False, True]
    report = duel.report([result_of(pairing, BOOK) for pairing in pairings], BOOK)
    ember, swarm = ({each.ammo: each for each in troop.ammo} for troop in report.troops)
    assert (ember["inc"].scrap, "inc" in swarm) == (14, False)
    assert sum(troop.wins.count for troop in report.troops) + report.undecided == 2


@pytest.mark.parametrize("players", [("veteran", "random"), ("recruit", "random")])
def test_skill_shows(players):
    skill = Skill(players, games=2)
    results = [result_of(skill.pairing(number, BOOK), BOOK) for number in range(2)]
    assert skill.report(results, BOOK).wins[0].count == 2


@pytest.mark.parametrize("opponent", ["marksman", "rusher", "gunline"])
def test_the_other_opponents_play_a_whole_game(opponent):
    assert result_of(Skill(("veteran", opponent)).pairing(0, BOOK), BOOK).reason


def test_the_field_is_legal_and_each_trial_is_against_more_primates_for_as_much_scrap():
    assert len(field()) >= 12
    assert all(appraised(troop, BOOK).legal for troop in field())
    assert len(ammo_trials()) == 8
    for ammo, trial in ammo_trials().items():
        own, rival = (appraised(troop, BOOK) for troop in (trial.troop, trial.rival))
        assert (own.legal, rival.legal, own.cost <= rival.cost) == (True, True, True), ammo
        assert len(primates(trial.troop)) < len(primates(trial.rival))
        assert ammo in {w.ammo for p in primates(trial.troop) for w in p.weapons or ()}


def test_a_balance_report_shares_its_games_evenly_and_misses_what_is_unbalanced():
    balance = Balance()
    pairings = [balance.pairing(number, BOOK) for number in range(400)]
    names = Counter(entrant.troop.name for p in pairings for entrant in p.entrants)
    played = [names[troop.name] for troop in field()]
    assert max(played) - min(played) <= 4
    favored = field()[3]
    results = [made_up(int(p.entrants[0].troop != favored), rounds=2, first=1) for p in pairings]
    report = balance.report(results, BOOK)
    assert (report.lists[0].name, report.lists[0].wins.share) == (favored.name, 1)
    assert report.first_turn == (0.3, 0.1)
    assert not any(target.is_met for target in report.targets[:5])


@pytest.mark.parametrize("games", [1, 3])
def test_a_few_games_still_give_a_report(games):
    report = Balance().report([made_up(None)] * games, BOOK)
    assert (report.first_side.games, report.median_rounds) == (0, 5)


def test_a_recipe_makes_a_legal_list_or_none():
    random, recipes, costs = Random(1), (Recipe("baboon"),) * 4, []
    for _ in range(40):
        if file := list_from(child := varied(recipes, BOOK, random), BOOK):
            recipes = child
            assert appraised(file, BOOK).legal
            costs.append(appraised(file, BOOK).cost)
    assert 10 < len(costs) < 40
    assert min(costs) > 340


def test_the_search_finds_what_wins(monkeypatch):
    def play_all(pairings):
        """Here the only way to win is to wear armor."""
        return [made_up(int(not primates(p.entrants[0].troop)[-1].armor)) for p in pairings]

    troop, wins = search.search(BOOK, 1, 1000, play_all)
    assert (bool(primates(troop)[-1].armor), wins.share) == (True, 1)


def test_the_command_gives_the_same_report_with_any_number_of_workers(tmp_path):
    (tmp_path / "mine.txt").write_text("Troop: Mine\nSquad: Alpha\n5x Baboon\n")
    duel = "simulate", "duel", tmp_path / "mine.txt", "the-swarm", "--games", 2
    report = json.loads(manage(tmp_path, *duel, "--json", "--workers", 1))
    assert [troop["wins"]["count"] for troop in report["troops"]] == [0, 2]
    text = manage(tmp_path, *duel, "--workers", 2)
    felled = report["troops"][1]["ammo"][0]["scrap_felled"]
    assert "The Swarm (veteran) wins 100%" in text
    assert f"fells {felled:g} a game" in text
    assert "No such file" in complaint(tmp_path, "simulate", "duel", "lost.json", "the-swarm")


def test_a_target_that_is_within_the_margin_of_error_is_only_maybe_met():
    def first_side(games):
        results = [made_up(number // 5 % 2) for number in range(games)]
        return Balance().report(results, BOOK).targets[0].verdict

    assert [first_side(games) for games in (5, 100, 1000)] == ["maybe missed", "maybe met", "met"]
