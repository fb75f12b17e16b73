"""The lists that a rulebook's balance is judged on."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from battles.monkeys.rules.state import Battlefield
from core.ids import new_id
from roster.examples import ALL_EXAMPLES, example_file
from roster.rules.appraisal import Appraisal, appraise
from roster.rules.file import Reader, TroopFile
from roster.rules.moving import moved
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook
from rulebooks.starter import resolved, starter_id, starters

FOLDER = Path(__file__).parent


class Trial(Struct):
    """A list that buys an ammo type, and the same list with that scrap spent on more primates."""

    troop: TroopFile
    rival: TroopFile
    battlefield: Battlefield | Literal["any"] = "any"


@cache
def field() -> list[TroopFile]:
    """The examples of the latest starter, then lists that lean on one thing as far as they can."""
    examples = (example_file(key) for key in ALL_EXAMPLES)
    extremes = map(_read, sorted(FOLDER.glob("field/*.json")))
    return [*(file for file in examples if file.rulebook), *extremes]


@cache
def ammo_trials() -> dict[str, Trial]:
    """By ammo."""
    paths = sorted(FOLDER.glob("trials/*.json"))
    return {path.stem: msgspec.json.decode(path.read_bytes(), type=Trial) for path in paths}


def on_rulebook(file: TroopFile, book: Rulebook) -> Troop:
    """A list of a starter, moved to this rulebook."""
    own = starters()[version := resolved(file.rulebook or starter_id())]
    return moved(Reader(own, new_id).troop(file, version), own, book, version)


def appraised(file: TroopFile, book: Rulebook) -> Appraisal:
    return appraise(on_rulebook(file, book), book)


def _read(path: Path) -> TroopFile:
    return msgspec.json.decode(path.read_bytes(), type=TroopFile)
