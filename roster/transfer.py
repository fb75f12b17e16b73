"""Troops in and out, for the pages and the API alike."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from core.errors import Malformed, NotFound
from core.words import number
from roster import formats, sources
from roster.loading import Roster
from roster.rules.appraisal import Appraisal, appraise
from roster.rules.file import TroopFile
from roster.rules.troop import Troop
from rulebooks.models import rulebook


@dataclass
class Import:
    """What a file was read as. Nothing is stored yet."""

    file: TroopFile
    troop: Troop
    appraisal: Appraisal
    notices: list[str]


def uploaded(request: HttpRequest) -> bytes:
    """The multipart `file`, or else the pasted `text`."""
    if len(request.FILES.getlist("file")) > 1:
        raise Malformed("Send one file at a time.", path="/file")
    if upload := request.FILES.get("file"):
        return bytes(upload.read())
    if text := request.POST.get("text", "").strip():
        return text.encode()
    raise Malformed(
        "Choose a file or paste a list: send a multipart `file` or `text`.", path="/file"
    )


def read(content: bytes) -> Import:
    reading = formats.read(content, sources.rulebook_named)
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
    response = HttpResponse(format.write(roster.troop, roster.book), format.media_type)
    name = f"{slugify(roster.troop.name, allow_unicode=True) or 'troop'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
