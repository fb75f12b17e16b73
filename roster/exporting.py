import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from roster.loading import Roster


def download(roster: Roster, extension: str) -> HttpResponse:
    content = msgspec.json.format(msgspec.json.encode(roster.file), indent=2) + b"\n"
    response = HttpResponse(content, "application/json")
    name = f"{slugify(roster.troop.name, allow_unicode=True) or 'troop'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
