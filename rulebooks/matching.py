"""Finding the words that a player types, in whatever form a text has them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

MAX_QUERY = 200
"""In characters."""
SHORTEST_PREFIX = 4
"""So that "AP" finds armor piercing ammo, and not every ape."""
FILLER = "a an and are can do does for how i in is it my of on the to what when with"
OTHER_NAMES = {
    "Area of Effect": ["AoE", "blast", "splash"],
    "armor": ["armour"],
    "CO": ["commanding officer", "commander"],
    "defense": ["defence"],
    "d6": ["dice"],
    "KIA": ["killed in action"],
    "machinegun": ["machine gun", "MG"],
    "move": ["movement"],
    "Rate of Fire": ["RoF"],
    "RoF": ["rate of fire"],
    "ammo": ["ammunition"],
    "cohesion": ["coherency"],
    "cover terrain": ["jungle"],
    "blocking terrain": ["ruins"],
    "empty": ["run dry", "out of ammo"],
    "Project: ELITE": ["Ammo Pack"],
    "scrap": ["cost"],
    "sight": ["line of sight", "LoS"],
    "victory point": ["VP", "objective"],
    "WIA": ["wounded in action"],
    "XO": ["executive officer"],
}
"""What else players call the things that the rules name."""

_ENDINGS = [
    (re.compile(ending), left)
    for ending, left in (
        (r"(?<=..)ie[sd]$", "y"),
        (r"(?<=.[^su])s$", ""),
        (r"(?<=..[^e])(ing|ed)$", ""),
        (r"(?<=...)e$", ""),
        (r"(?<=..)([bdgmnpt])\1$", r"\1"),
    )
]


def words_of(text: str) -> list[str]:
    """Without case, accents or the "'s" of an owner."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]|['’]s\b", "", plain))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The same for "stun", "stuns", "stunned" and "stunning"."""
    for ending, left in _ENDINGS:
        word = ending.sub(left, word)
    return word


def _phrase(text: str) -> str:
    return f" {' '.join(map(stem, words_of(text)))} "


_OTHER_NAMES = {_phrase(name): _phrase(" ".join(others)) for name, others in OTHER_NAMES.items()}
_FILLER = set(_phrase(FILLER).split())


def terms_of(text: str) -> set[str]:
    """All that finds a text: its stems, its hyphened words run together, and their other names."""
    phrase = _phrase(text)
    others = (other for name, other in _OTHER_NAMES.items() if name in phrase)
    joined = (_phrase(word.replace("-", "")) for word in re.findall(r"\w+-\w+", text))
    return set(" ".join([phrase, *others, *joined]).split())


def wanted_by(query: str, known: set[str]) -> list[set[str]]:
    """For each word of the query that matters, the known terms that will do for it."""
    stems = set(map(stem, words_of(query)))
    return [_like(each, known) for each in stems - _FILLER or stems]


def _like(word: str, known: set[str]) -> set[str]:
    if len(word) < SHORTEST_PREFIX and word in known:
        return {word}
    holding = {term for term in known if word in term}
    return {term for term in holding if term.startswith(word)} or holding


def respelled(words: Sequence[str], texts: Iterable[str]) -> str:
    """With each word swapped for the nearest that the texts have, if any is near."""
    known = {word for text in texts for word in words_of(text)}
    return " ".join((get_close_matches(word, known, 1, 0.75) or [word])[0] for word in words)
