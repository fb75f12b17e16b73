"""Troops in and out, for the pages and the API alike."""

from dataclasses import dataclass

from django.http import HttpResponse

from core.errors import NotFound
from core.transfers import attachment
from core.words import number
from roster import formats, sources
from roster.formats import battlescribe_data
from roster.formats.review import Review
from roster.loading import Roster
from roster.rules.appraisal import Appraisal, appraise
from roster.rules.file import TroopFile
from roster.rules.troop import Troop
from rulebooks.access import version_to_read
from rulebooks.models import rulebook


@dataclass
class Import:
    """What a file was read as. Nothing is stored yet."""

    file: TroopFile
    troop: Troop
    appraisal: Appraisal
    notices: list[str]


def read(content: bytes, default: str | None = None, review: Review | None = None) -> Import:
    """`default` is the rulebook for a file that names none."""
    reading = formats.read(
        content, lambda version: sources.rulebook_named(version or default), review
    )
    reading.file.rulebook = reading.file.rulebook or default
    troop = sources.from_file(reading.file)
    appraisal = appraise(troop, rulebook(troop.rulebook))
    notices, stated = reading.notices, reading.stated_cost
    if stated is not None and abs(stated - appraisal.cost) >= 0.01:
        notices.append(
            f"The file says {number(stated)} scrap. By the rulebook it is {number(appraisal.cost)}."
        )
    return Import(reading.file, troop, appraisal, notices)


def download(roster: Roster, extension: str) -> HttpResponse:
    if extension not in formats.FORMATS:
        raise NotFound(f"A troop is exported as {', '.join(formats.FORMATS)}.")
    format = formats.FORMATS[extension]
    content = format.write(roster.troop, roster.book, *[roster.injuries] * format.has_injuries)
    return attachment(content, format.media_type, roster.troop.name, extension)


def download_data(version: str, extension: str) -> HttpResponse:
    """A rulebook for BattleScribe. It is made here, beside the rosters whose ids it must match."""
    book = version_to_read(version)
    content = battlescribe_data.WRITERS[extension](book, version)
    return attachment(content, "application/xml", book.title, extension)
