"""How to play, in two pages: our short text of the rules with a rulebook's own figures."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from rulebooks import glossary
from rulebooks.catalogue import Effect, Rolls, Rulebook
from rulebooks.reference import Passage, passages_of

MAX_EXAMPLES = 2
"""Of the ammo that has an effect, so that a club's long list still fits the pages."""
EFFECTS: tuple[Effect, ...] = (
    "tracer",
    "burning",
    "gas",
    "choking",
    "stun",
    "obscuring-smoke",
    "targeting-smoke",
    "wounding",
)

Result = Literal["miss", "pin", "hit"]


class Point(Struct):
    """`ammo` has the keys of some that it is about."""

    lead: str
    passages: list[Passage]
    ammo: list[str] = []


class Chapter(Struct):
    """`rule` is the anchor in the reference that goes on from it."""

    key: str
    title: str
    rule: str
    points: list[Point]


class Guide(Struct):
    """`faces` are the effect die's results against a primate that can be pinned."""

    chapters: list[Chapter]
    faces: list[tuple[int, Result]]
    species: list[str]


def how_to_play(book: Rulebook) -> Guide:
    chapters = []
    for key, chapter in _chapters().items():
        points = [_point(passage) for passage in passages_of(chapter["parts"], book)]
        points += _effects(book) if key == "special" else []
        chapters.append(Chapter(key, chapter["title"], chapter["rule"], points))
    faces = [(face, _result(face, book.rolls)) for face in range(1, 7)]
    return Guide(chapters, faces, list(book.species)[:6])


@cache
def _chapters() -> dict[str, dict[str, Any]]:
    return tomllib.loads((Path(__file__).parent / "guide.toml").read_text("utf-8"))


def _point(passage: Passage) -> Point:
    lead, text = passage.text.split("|", 1)
    return Point(lead, [Passage(passage.standing, text, passage.house)])


def _result(face: int, rolls: Rolls) -> Result:
    return "hit" if face >= rolls.hit_from else "pin" if face >= rolls.pin_from else "miss"


def _effects(book: Rulebook) -> Iterator[Point]:
    """Those that some ammo has. Only its ruling tells Stun from Choking."""
    if keys := [key for key, ammo in book.ammo.items() if ammo.damage_bonus > 0]:
        harder = Passage("published", "It gets through thicker armor, and hits harder.")
        yield Point("More Damage.", [harder], keys[:MAX_EXAMPLES])
    for effect in EFFECTS:
        if keys := [key for key, ammo in book.ammo.items() if effect in ammo.effects]:
            described = glossary.effect_text(effect, book)
            passages = [Passage(described.source, described.text, described.house)]
            passages += [Passage("ruling", described.ruling)] if effect == "stun" else []
            yield Point(f"{described.name}.", passages, keys[:MAX_EXAMPLES])
