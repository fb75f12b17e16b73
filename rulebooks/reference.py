"""The rules reference: our text of the rules with a rulebook's own figures and entries."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from core.words import counted, listed, number, signed
from rulebooks import glossary, matching, wording
from rulebooks.catalogue import Injury, Item, Rulebook
from rulebooks.differences import in_words
from rulebooks.sections import SECTIONS
from rulebooks.starter import house_figures

ELITE = "Project: ELITE"
_MONKEYS = re.compile(r"\b(monkeys with guns|mwg)\b", re.IGNORECASE)
_FIGURE = re.compile(r"\{(\w+)\.(\w+)\}")


class Passage(Struct):
    """`house` names those of its figures that are not the game's own."""

    standing: str
    text: str
    house: list[str] = []


class Article(Struct):
    """`id` is a rule's number, or `section-key` for an entry."""

    id: str
    topic: str
    title: str
    passages: list[Passage]
    number: str = ""


def search(book: Rulebook, words: str = "") -> list[Article]:
    """Those with every word in some form, the best first. A rule's number finds it alone.

    A topic, a standing and a game's name are words too.
    """
    words, articles = words[: matching.MAX_QUERY].strip(), _articles(book)
    words, names_monkeys = _MONKEYS.subn("", words)
    if names_monkeys:
        articles = [article for article in articles if article.topic != ELITE]
    if not (typed := matching.words_of(words)):
        return [article for article in articles if words.strip() in article.title]
    if numbered := [article for article in articles if [article.number.casefold()] == typed]:
        return numbered
    terms = {article.id: matching.terms_of(_text_of(article)) for article in articles}
    wanted = matching.wanted_by(words, set().union(*terms.values()))

    def rank(article: Article) -> tuple[bool, int, int]:
        title, topic = matching.terms_of(article.title), matching.terms_of(article.topic)
        return (
            matching.words_of(article.title) != typed,
            sum(title.isdisjoint(forms) for forms in wanted),
            sum(topic.isdisjoint(forms) for forms in wanted),
        )

    return sorted((a for a in articles if all(terms[a.id] & forms for forms in wanted)), key=rank)


def suggestion(book: Rulebook, words: str) -> str:
    """For a search that found nothing, a spelling that finds something, if there is one."""
    typed = matching.words_of(words[: matching.MAX_QUERY])
    respelled = matching.respelled(typed, map(_text_of, _articles(book)))
    return respelled if search(book, respelled) else ""


def stats(section: str, entry: Any, book: Rulebook) -> str:
    return _STATS[section](entry, book)


def passages_of(parts: list[list[str]], book: Rulebook) -> list[Passage]:
    """Those that hold in this rulebook, with its figures. `rules.toml` describes a part."""
    return [
        _with_figures(standing, text, book)
        for standing, text, *conditions in parts
        if all(_holds(condition, book) for condition in conditions)
    ]


def _articles(book: Rulebook) -> list[Article]:
    everything = [*_rules(book), *_terms(book), *_entries(book)]
    return sorted(everything, key=lambda article: article.topic == ELITE)


def _text_of(article: Article) -> str:
    """An entry's id has its key, which is often its short name, as "smg" is."""
    passages = (f"{p.standing} {'house' * bool(p.house)} {p.text}" for p in article.passages)
    return " ".join([article.id, article.topic, article.title, *passages])


@cache
def _rule_texts() -> dict[str, dict[str, list[Any]]]:
    return tomllib.loads((Path(__file__).parent / "rules.toml").read_text("utf-8"))


def _rules(book: Rulebook) -> Iterator[Article]:
    for topic, rules in _rule_texts().items():
        for id, (title, *parts) in rules.items():
            yield Article(
                id, topic, title, passages_of(parts, book), id if id[-1].isdigit() else ""
            )


def _holds(condition: str, book: Rulebook) -> bool:
    option = condition.removeprefix("not ")
    return bool(getattr(book.options, option)) == (option == condition)


def _with_figures(standing: str, text: str, book: Rulebook) -> Passage:
    house = []

    def figure(match: re.Match[str]) -> str:
        section, field = match.groups()
        if standing != "house":
            house.extend(house_figures(book, section, field))
        return in_words(getattr(book, section), field, book)

    return Passage(standing, _FIGURE.sub(figure, text), house)


def _terms(book: Rulebook) -> Iterator[Article]:
    for effect in glossary.EFFECTS:
        described = glossary.effect_text(effect, book)
        passages = [Passage(described.source, described.text, described.house)]
        passages += [Passage("ruling", described.ruling)] if described.ruling else []
        yield Article(f"effect-{effect}", "Ammo effects", described.name, passages)
    for key, (name, text) in glossary.TERMS.items():
        yield Article(f"term-{key}", "Features and traits", name, [Passage("published", text)])


def _entries(book: Rulebook) -> Iterator[Article]:
    for section in (section for section in SECTIONS.values() if section.noun):
        for key, entry in section.of(book).items():
            text, house = stats(section.key, entry, book), []
            if isinstance(entry, Item):
                text, house = wording.line(f"{number(entry.cost)} scrap", text), entry.house
            passage = Passage(entry.source, text, house)
            yield Article(f"{section.key}-{key}", section.title, entry.name, [passage])


def _injury_stats(injury: Injury, book: Rulebook) -> str:
    changes = {"Accuracy": injury.accuracy, "Speed": injury.speed, "Morale": injury.morale}
    return wording.line(
        f"On a {listed(map(str, injury.rolls), 'or') or 'roll not yet given'}",
        *(f"{name} {signed(change)}" for name, change in changes.items() if change),
        injury.fatal and "Fatal",
    )


_STATS: dict[str, Callable[[Any, Rulebook], str]] = {
    "species": wording.species_stats,
    "weapons": lambda weapon, book: wording.line(
        wording.weapon_stats(weapon, book),
        weapon.standard and f"Loaded with {book.ammo[weapon.standard].label}",
    ),
    "ammo": lambda ammo, book: wording.line(
        ammo.family.capitalize(), wording.ammo_stats(ammo, book)
    ),
    "armor": lambda armor, book: wording.armor_stats(armor),
    "accessories": wording.accessory_stats,
    "vehicles": lambda vehicle, book: wording.line(
        wording.vehicle_stats(vehicle, book), counted(len(vehicle.mounts), "mount")
    ),
    "talents": lambda talent, book: wording.line(
        f"For the {talent.role.upper() if len(talent.role) == 2 else talent.role}",
        wording.talent_stats(talent),
    ),
    "injuries": _injury_stats,
}
