"""Where a new troop comes from: a file, an example, a template or another troop."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from core.errors import Malformed, NotFound
from core.ids import new_id
from core.shapes import NAME_LENGTH
from core.words import shortened
from roster.access import troop_to_read
from roster.examples import ALL_EXAMPLES
from roster.examples import EXAMPLES as EXAMPLES
from roster.examples import example_file as example_file
from roster.loading import Roster, load
from roster.rules.file import Reader, TroopFile
from roster.rules.moving import moved
from roster.rules.recruiting import Recruiter
from roster.rules.troop import Troop
from rulebooks.access import version_to_read
from rulebooks.catalogue import Rulebook
from rulebooks.models import rulebook
from rulebooks.starter import resolved, starter_id


def rulebook_named(version: str | None) -> tuple[str, Rulebook]:
    version = resolved(version or starter_id())
    try:
        return version, version_to_read(version)
    except NotFound:
        message = (
            f"This needs the rulebook “{shortened(version)}”, which this site doesn't have. "
            "Download that rulebook from a site that has it, and import it here first."
        )
        raise Malformed(message, path="/rulebook") from None


def from_file(file: TroopFile) -> Troop:
    version, book = rulebook_named(file.rulebook)
    return Reader(book, new_id).troop(file, version)


def from_template(version: str | None = None) -> Troop:
    version, book = rulebook_named(version)
    platoon = Recruiter(book, new_id).platoon(next(iter(book.species)))
    return Troop("New troop", version, [platoon])


def copy_of(roster: Roster, *, rename: bool) -> Troop:
    troop = from_file(roster.file)
    if rename:
        troop.name = f"{troop.name[: NAME_LENGTH - 7]} (copy)"
    return troop


def example(key: str, version: str | None = None) -> Troop:
    return _on_rulebook(from_file(example_file(key)), version)


def named(user: User | AnonymousUser, id: str, version: str | None = None) -> Troop:
    """A troop that the user may read, or an example. With `version`, a copy moved to it."""
    if id in ALL_EXAMPLES:
        return example(id, version)
    return _on_rulebook(load(troop_to_read(user, id)).troop, version)


def _on_rulebook(troop: Troop, version: str | None) -> Troop:
    if version is None:
        return troop
    return moved(troop, rulebook(troop.rulebook), version_to_read(version), resolved(version))
