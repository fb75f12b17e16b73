from argparse import ArgumentTypeError
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser


class LinkCommand(BaseCommand):
    """A command has no request to learn the site's address from."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--site",
            type=_origin,
            default=settings.SITE_URL or "http://localhost:8000",
            help="The address that players use (default: %(default)s).",
        )


def _origin(text: str) -> str:
    address = urlsplit(text)
    if address.scheme not in ("http", "https") or not address.netloc:
        raise ArgumentTypeError("must start with http:// or https:// and name a host")
    return text.rstrip("/")
