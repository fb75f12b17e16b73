from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from core.errors import Malformed
from core.files import notices_of, require_small_enough
from core.rates import Rate, count, network

IMPORTS = Rate("imports", most=100, minutes=10)
NETWORKS_IMPORTS = Rate("imports from your network", most=600, minutes=10)


def uploaded(request: HttpRequest) -> bytes:
    """The multipart `file`, or else the pasted `text`. It counts as an import, sound or not."""
    count(request, IMPORTS.of(request.user.pk), NETWORKS_IMPORTS.of(network(request)))
    if len(request.FILES.getlist("file")) > 1:
        raise Malformed("Send one file at a time.", path="/file")
    if upload := request.FILES.get("file"):
        return require_small_enough(bytes(upload.read()))
    if (text := request.POST.get("text", "")).strip():
        return text.encode()
    raise Malformed("There is no file. Send it as the multipart field “file”.", path="/file")


def tell_of_encoding(request: HttpRequest, content: bytes) -> None:
    for notice in notices_of(content):
        messages.info(request, notice)


def attachment(content: bytes, media_type: str, name: str, extension: str) -> HttpResponse:
    response = HttpResponse(content, media_type)
    filename = f"{slugify(name, allow_unicode=True) or 'bandolier'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
