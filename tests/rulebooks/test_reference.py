import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from roster.rules.appraisal import appraise
from rulebooks.differences import with_true_standing
from rulebooks.reference import search, suggestion
from tests.rulebooks.club import CLUB, club_file, upload
from tests.troops import BOOK, build, command, file, gun, platoon, primate, squad

ROOT = Path(__file__).parents[2]


def passages(book, words):
    (article,) = search(book, words)
    return [(passage.standing, passage.house, passage.text) for passage in article.passages]


def test_rules_are_told_with_the_rulebooks_own_figures_and_say_when_those_are_house():
    assert passages(BOOK, "b3") == [("published", [], "A standard squad has 5 to 10 primates.")]
    assert passages(CLUB, "B3") == [
        ("published", ["squad size"], "A standard squad has 3 to 12 primates.")
    ]
    assert [standing for standing, _, _ in passages(BOOK, "M5")] == ["published", "ruling", "house"]


def test_search_needs_every_word_and_finds_a_groups_own_entries():
    assert [article.id for article in search(CLUB, "tracer BURNING house")] == ["ammo-glow"]
    assert search(BOOK, "glow") == []


def found(words, book=BOOK):
    return [article.id for article in search(book, words)]


@pytest.mark.parametrize(
    "forms",
    [
        "tracer tracers TRACER's trácer",
        "stun stuns stunned stunning",
        "reload reloads reloaded reloading",
        "injury injuries",
        "move moves moved moving",
        "armor armour armored",
        "crate crates",
        "hi-ex hiex",
    ],
)
def test_every_form_of_a_word_finds_the_same_rules(forms):
    first, *others = (set(found(form)) for form in forms.split())
    assert first
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("elite", "E1"),
        ("Ammo Pack crates", "E3"),
        ("campaigns", "tribes"),
        ("AoE", "A5"),
        ("smg", "weapons-smg"),
        ("machine gun", "weapons-machinegun"),
        ("line of sight", "sight"),
        ("How do I reload?", "M5"),
        ("VP", "scenarios"),
        ("flame", "weapons-flamethrower"),
        ("thrower", "weapons-flamethrower"),
        ("Assault Rifle", "weapons-assault-rifle"),
        ("#t4", "T4"),
    ],
)
def test_the_best_answer_comes_first(words, best):
    assert found(words)[0] == best


def test_an_abbreviation_finds_what_it_stands_for_and_not_the_words_that_start_with_it():
    assert found("AP") == ["ammo-ap"]
    assert {"A3", "weapons-smg"} <= set(found("rof")) & set(found("rate of fire"))


def test_a_games_name_keeps_to_its_rules():
    elite = {f"E{n}" for n in range(1, 13)}
    assert set(found("Project: ELITE")) == elite
    assert set(found("Monkeys With Guns")) == set(found("")) - elite
    assert set(found("mwg reload")) == set(found("reload")) - elite != set(found("reload"))


@pytest.mark.parametrize("name", ["🍌", "Пуля", "曳光弾", "The", "Mk. II (+1)"])
def test_an_entry_is_found_by_its_name_whatever_that_is(name):
    book = replace(BOOK, ammo=BOOK.ammo | {"odd": replace(BOOK.ammo["ap"], name=name)})
    assert found(name, book)[0] == "ammo-odd"


def test_a_search_that_finds_nothing_offers_a_spelling_that_does(owner):
    assert (suggestion(BOOK, "smoek granade"), suggestion(BOOK, "xyzzy")) == ("smoke grenade", "")
    assert '<a href="?q=morale">' in owner.browser.get("/rules/?q=morael").text


def test_a_changed_published_figure_is_house_whatever_the_file_claims():
    assert (CLUB.ammo["ap"].source, CLUB.ammo["ap"].house) == ("published", ["cost"])
    assert (CLUB.ammo["hp"].house, CLUB.troop.source, CLUB.battle.source) == (
        [],
        "house",
        "published",
    )
    assert with_true_standing(replace(CLUB, name="Starter"), BOOK).name == "Starter, changed"


def test_the_games_own_figure_can_replace_a_stand_in():
    real = {
        "weapons": BOOK.weapons
        | {"smg": replace(BOOK.weapons["smg"], damage=2, source="published")},
        "species": BOOK.species
        | {"baboon": replace(BOOK.species["baboon"], weapon="smg", house=[])},
    }
    book = with_true_standing(replace(BOOK, **real), BOOK)
    assert (book.weapons["smg"].house, book.species["baboon"].house) == ([], [])


def test_every_rule_that_the_code_or_a_page_cites_is_in_the_reference():
    sources = [path for app in ("roster", "battles") for path in (ROOT / app).rglob("*.py")]
    sources += (ROOT / "templates").rglob("*.html")
    cited = {rule for path in sources for rule in re.findall(r'"([MBTAE]\d+)"', path.read_text())}
    assert len(cited) > 25
    assert cited - {article.id for article in search(BOOK)} == set()


@pytest.mark.parametrize(
    ("figure", "value", "rule"),
    [
        ("scrap_per_platoon", 2, "B1"),
        ("standard_squads", 4, "B2"),
        ("squad_size", (3, 12), "B3"),
        ("fireteams", (6, 9), "B5"),
        ("fireteam_size", 3, "B5"),
        ("vehicles_per_squad", 0, "B6"),
        ("slots", 0, "B9"),
    ],
)
def test_a_problem_is_house_only_if_its_own_figure_is(figure, value, rule):
    book = with_true_standing(replace(BOOK, troop=replace(BOOK.troop, **{figure: value})), BOOK)
    laden = primate("baboon", gun(), gun(), gun(), role="specialist")
    lone = squad(laden, vehicles=[{"vehicle": "artillery"}] * 5)
    teams = command(*(primate(role="specialist", fireteam=n, count=1 + bool(n)) for n in range(5)))
    problems = appraise(build(file(platoon(teams, lone))), book).problems
    assert {p.rule for p in problems} >= {"B1", "B2", "B3", "B5", "B6", "B9"}
    assert {p.rule for p in problems if p.standing == "house"} == {rule}


def test_an_effect_with_a_changed_figure_is_marked_wherever_it_is_told(owner):
    data = club_file()
    data["battle"] |= {"smoke_width": 20, "stun_from": 5}
    club = upload(owner, data).json()["id"]
    guns = (gun("hand-grenade", ammo) for ammo in ("smoke-grenade", "stun-grenade"))
    troop = owner.troop(file(platoon(squad(primate("baboon", *guns))), rulebook=club))
    unit = troop["platoons"][0]["squads"][0]["primates"][0]["id"]
    for page in (
        f"/rulebooks/{club}/",
        f"/armory/?rulebook={club}",
        f"{troop['page']}print/",
        f"{troop['page']}?open={unit}",
    ):
        text = owner.browser.get(page).text
        assert ("house smoke width" in text, "house stun from" in text) == (True, True), page
    assert "house smoke width" not in owner.browser.get("/armory/").text
    assert "house B1" in owner.browser.get(f"{troop['page']}?open=troop").text
