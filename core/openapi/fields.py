"""What each field of the API means.

An app's `api_fields.toml` has a table for each struct, and `common` for what a name means in all
its others. `also` names the apps whose `common` it shares.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct

FILE = "api_fields.toml"


def describe(struct: type[Struct], field: str) -> str:
    """Its own entry, or else the common one with whatever the docstrings say of it."""
    bases = (kind for kind in struct.__mro__ if issubclass(kind, Struct))
    holders = [kind for kind in bases if field in kind.__struct_fields__]
    for kind in holders:
        if text := glossary(_app_of(kind)).get(kind.__name__, {}).get(field):
            return str(text)
    app = _app_of(holders[-1])
    shared = (glossary(name).get("common", {}) for name in (app, *glossary(app).get("also", ())))
    common = next((words[field] for words in shared if field in words), "")
    sentences = (sentence for kind in holders for sentence in _sentences(kind))
    said = dict.fromkeys(text for text in sentences if re.search(f"`{field}[`[]", text))
    return " ".join([common, *said]).strip()


@cache
def glossary(package: str) -> dict[str, Any]:
    file = files(package) / FILE
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def _app_of(struct: type) -> str:
    package = struct.__module__.rpartition(".")[0]
    while "." in package and not glossary(package):
        package = package.rpartition(".")[0]
    return package


def _sentences(struct: type) -> list[str]:
    return re.split(r"(?<=\.) ", " ".join((struct.__doc__ or "").split()))
