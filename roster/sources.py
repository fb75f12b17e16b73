"""Where a new troop comes from: a file, an example, a template or another troop."""

from functools import cache
from pathlib import Path

import msgspec

from core.errors import Malformed
from core.ids import new_id
from core.shapes import NAME_LENGTH
from roster.loading import Roster
from roster.rules.file import Reader, TroopFile
from roster.rules.recruiting import Recruiter
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook
from rulebooks.models import Version, rulebook
from rulebooks.starter import starter, starter_id

EXAMPLES = ["red-fangs", "canopy-guard"]


def rulebook_named(version: str | None) -> tuple[str, Rulebook]:
    version = version or starter_id()
    try:
        return version, rulebook(version)
    except Version.DoesNotExist:
        message = (
            f"This troop was built on the rulebook “{version}”, which this site doesn't have. "
            "Take the rulebook's id out of the file to read it with the starter."
        )
        raise Malformed(message, path="/rulebook") from None


def from_file(file: TroopFile) -> Troop:
    version, book = rulebook_named(file.rulebook)
    return Reader(book, new_id).troop(file, version)


@cache
def example_file(key: str) -> TroopFile:
    path = Path(__file__).parent / "examples" / f"{key}.json"
    return msgspec.json.decode(path.read_bytes(), type=TroopFile)


def from_template() -> Troop:
    book = starter()
    platoon = Recruiter(book, new_id).platoon(next(iter(book.species)))
    return Troop("New troop", starter_id(), [platoon])


def copy_of(roster: Roster, *, rename: bool) -> Troop:
    troop = from_file(roster.file)
    if rename:
        troop.name = f"{troop.name[: NAME_LENGTH - 7]} (copy)"
    return troop
