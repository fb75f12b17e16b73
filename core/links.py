"""Addresses for another device to open."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass
class Link:
    url: str

    @property
    def is_local(self) -> bool:
        """Whether only this computer can open it."""
        return urlsplit(self.url).hostname in LOOPBACK

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url, micro=False)
        return SafeString(
            code.svg_inline(light="#fff", omitsize=True, svgclass="qr", title="QR code")
        )


def link_to(request: HttpRequest, path: str) -> Link:
    """A laptop that serves the network calls itself localhost, which a phone must not."""
    link = Link(request.build_absolute_uri(path))
    if link.is_local and settings.LAN_ADDRESS:
        port = urlsplit(link.url).port
        return Link(f"{request.scheme}://{settings.LAN_ADDRESS}{f':{port}' if port else ''}{path}")
    return link


def site_of(request: HttpRequest) -> str:
    """The site's own address, for links that are sent later."""
    return settings.SITE_URL or link_to(request, "/").url.removesuffix("/")
