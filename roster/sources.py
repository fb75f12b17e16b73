"""Where a new troop comes from: a file, an example, a template or another troop."""

from functools import cache
from pathlib import Path

import msgspec

from core.errors import Malformed, NotFound
from core.ids import new_id
from core.shapes import NAME_LENGTH
from core.words import shortened
from roster.loading import Roster
from roster.rules.file import Reader, TroopFile
from roster.rules.recruiting import Recruiter
from roster.rules.troop import Troop
from rulebooks.access import version_to_read
from rulebooks.catalogue import Rulebook
from rulebooks.starter import starter_id

EXAMPLES = ["red-fangs", "canopy-guard"]


def rulebook_named(version: str | None) -> tuple[str, Rulebook]:
    version = version or starter_id()
    try:
        return version, version_to_read(version)
    except NotFound:
        message = (
            f"This troop was built on the rulebook “{shortened(version)}”, which this site doesn't "
            "have. Download that rulebook where the troop was made, and import it here first."
        )
        raise Malformed(message, path="/rulebook") from None


def from_file(file: TroopFile) -> Troop:
    version, book = rulebook_named(file.rulebook)
    return Reader(book, new_id).troop(file, version)


@cache
def example_file(key: str) -> TroopFile:
    path = Path(__file__).parent / "examples" / f"{key}.json"
    return msgspec.json.decode(path.read_bytes(), type=TroopFile)


def from_template(version: str | None = None) -> Troop:
    version, book = rulebook_named(version)
    platoon = Recruiter(book, new_id).platoon(next(iter(book.species)))
    return Troop("New troop", version, [platoon])


def copy_of(roster: Roster, *, rename: bool) -> Troop:
    troop = from_file(roster.file)
    if rename:
        troop.name = f"{troop.name[: NAME_LENGTH - 7]} (copy)"
    return troop
