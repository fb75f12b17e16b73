"""What the rules of battle make of a troop.

`roster` can't import them, so the lab appoints the one who answers as it starts.
"""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Protocol

import msgspec
from django.core.cache import cache

from roster.rules.profiles import DiceTables, Posting, SquadProfile, postings
from roster.rules.troop import Troop
from rulebooks.models import rulebook


class Referee(Protocol):
    """For one rulebook."""

    def profile(self, posting: Posting) -> SquadProfile: ...

    def dice_tables(self) -> DiceTables: ...


_appointed: Callable[[str], Referee]
_decoder = msgspec.msgpack.Decoder(SquadProfile)


def appoint(referee_for: Callable[[str], Referee]) -> None:
    """`referee_for` takes the id of a rulebook's version."""
    global _appointed
    _appointed = referee_for


def dice_tables(version: str) -> DiceTables:
    return _appointed(version).dice_tables()


def profiles(troop: Troop, injuries: Mapping[str, list[str]]) -> dict[str, SquadProfile]:
    """By the id of each squad. Only those that an edit has changed are worked out again."""
    book = rulebook(troop.rulebook)
    return {
        posting.squad.id: profile(posting, troop.rulebook)
        for platoon in troop.platoons
        for posting in postings(platoon, book, injuries)
    }


def profile(posting: Posting, version: str) -> SquadProfile:
    key = f"profile:{version}:{blake2b(msgspec.msgpack.encode(posting)).hexdigest()}"
    if packed := cache.get(key):
        return _decoder.decode(packed)
    found = _appointed(version).profile(posting)
    cache.set(key, msgspec.msgpack.encode(found))
    return found
