"""The troops that ship with Bandolier."""

from functools import cache
from pathlib import Path

import msgspec

from roster.rules.file import TroopFile

EXAMPLES = ["red-fangs", "canopy-guard"]
"""Those of the first starter."""
LATEST_EXAMPLES = [
    "ember-company",
    "iron-silverbacks",
    "night-raid",
    "long-watch",
    "road-hogs",
    "the-swarm",
]
"""Those that were made for the latest starter."""
ALL_EXAMPLES = [*LATEST_EXAMPLES, *EXAMPLES]


@cache
def example_file(key: str) -> TroopFile:
    return msgspec.json.decode((Path(__file__).parent / f"{key}.json").read_bytes(), type=TroopFile)
