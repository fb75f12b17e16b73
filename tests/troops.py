"""Troops in a few words."""

from itertools import count

from hypothesis import strategies as st

from core.shapes import parse
from roster.rules.appraisal import appraise
from roster.rules.file import Reader, TroopFile
from roster.rules.troop import ROLE_NAMES
from rulebooks.starter import starter, starter_id

BOOK = starter()


def gun(weapon="assault-rifle", ammo=None, *spares, accessories=()):
    return {"weapon": weapon, "ammo": ammo, "spares": [*spares], "accessories": [*accessories]}


def primate(species="baboon", *weapons, **fields):
    return {"species": species, **({"weapons": [*weapons]} if weapons else {}), **fields}


def squad(*primates, kind="standard", vehicles=(), name="Squad"):
    return {"name": name, "kind": kind, "primates": [*primates], "vehicles": [*vehicles]}


def led(species="baboon", sergeant=None, size=5):
    return [primate(sergeant or species, role="sergeant"), primate(species, count=size - 1)]


def command(*rest):
    team = [primate(role="specialist", fireteam=1, count=2)]
    return squad(primate(role="co"), primate(role="xo"), *(rest or team), kind="command")


def platoon(*squads, name="Platoon"):
    return {"name": name, "squads": [*squads]}


def legal_platoon():
    return platoon(command(), *(squad(*led()) for _ in range(3)))


def file(*platoons, name="Troop", **fields):
    return {"format": 1, "name": name, "platoons": [*platoons], **fields}


def build(data, book=BOOK):
    ids = (f"id{number}" for number in count())
    return Reader(book, lambda: next(ids)).troop(parse(data, TroopFile), starter_id())


def codes(data, at=None):
    problems = appraise(build(data), BOOK).problems
    return [problem.code for problem in problems if at is None or problem.at == at]


def keys(section, most):
    return st.lists(st.sampled_from(list(section)), max_size=most)


AWKWARD_NAMES = [
    *("=1+1", "'=x", "+1", "-", "@me", "'", "''", "007", "3x", "2 × Baboon", "Baboon", "a  b"),
    *(
        '"Q"',
        "“Q”",
        "a, b; c",
        "[5]",
        "x (y)",
        "<b>&amp;",
        "#1",
        "\\",
        "Señor 🐒",
        "sep=;",
        "Notes: x",
    ),
]
_LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn", "Zl", "Zp"])
names = st.sampled_from(AWKWARD_NAMES) | st.text(_LETTERS, min_size=1, max_size=12).filter(
    str.strip
)
notes = st.lists(names | st.just(""), max_size=3).map("\n".join)
guns = st.fixed_dictionaries(
    {"weapon": st.sampled_from(list(BOOK.weapons))},
    optional={
        "ammo": st.sampled_from(list(BOOK.ammo)),
        "spares": keys(BOOK.ammo, 3),
        "accessories": keys(BOOK.accessories, 2),
    },
)
primates = st.fixed_dictionaries(
    {"species": st.sampled_from(list(BOOK.species))},
    optional={
        "name": names,
        "role": st.sampled_from(list(ROLE_NAMES)),
        "fireteam": st.integers(0, 3),
        "count": st.integers(1, 3),
        "weapons": st.lists(guns, max_size=3),
        "armor": keys(BOOK.armor, 2),
        "talents": keys(BOOK.talents, 2),
        "notes": notes,
    },
)
vehicles = st.fixed_dictionaries(
    {"vehicle": st.sampled_from(list(BOOK.vehicles))},
    optional={"name": names, "weapons": st.lists(st.none() | guns, max_size=3)},
)
squads = st.fixed_dictionaries(
    {
        "name": names,
        "kind": st.sampled_from(["command", "standard"]),
        "primates": st.lists(primates, max_size=3),
        "vehicles": st.lists(vehicles, max_size=2),
    }
)
files = st.fixed_dictionaries(
    {
        "format": st.just(1),
        "name": names,
        "platoons": st.lists(
            st.fixed_dictionaries({"name": names, "squads": st.lists(squads, max_size=3)}),
            max_size=2,
        ),
    },
    optional={"budget": st.integers(0, 4000).map(lambda n: n / 4), "notes": notes},
)
"""Any troop file at all, legal or not."""
