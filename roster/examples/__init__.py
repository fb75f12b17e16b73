"""The troops that ship with Bandolier."""

from functools import cache
from pathlib import Path

import msgspec

from roster.rules.file import TroopFile

EXAMPLES = ["red-fangs", "canopy-guard"]


@cache
def example_file(key: str) -> TroopFile:
    return msgspec.json.decode((Path(__file__).parent / f"{key}.json").read_bytes(), type=TroopFile)
