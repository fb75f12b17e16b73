import re
from pathlib import Path

from msgspec.structs import replace

from rulebooks.differences import with_true_standing
from rulebooks.reference import search
from tests.rulebooks.club import CLUB
from tests.troops import BOOK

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
