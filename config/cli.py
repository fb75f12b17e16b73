import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import __version__
from hosting.outages import NO_SITE, outage_behind

UNDEFINED_TABLE, INSUFFICIENT_PRIVILEGE = "42P01", "42501"


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"{__version__}\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        execute_from_command_line(sys.argv)
    except Exception as error:
        trouble = outage_behind(error) or _mistake_behind(error)
        if trouble is None or "--traceback" in sys.argv:
            raise
        sys.exit(str(trouble))


def _mistake_behind(error: BaseException | None) -> str | None:
    """One in how the site is set up."""
    if isinstance(error, ImproperlyConfigured):
        return str(error)
    state = getattr(error, "sqlstate", None)
    if state == UNDEFINED_TABLE or str(error).startswith("no such table"):
        return NO_SITE
    if state == INSUFFICIENT_PRIVILEGE:
        return f"The user in DATABASE_URL must own the database: {str(error).splitlines()[0]}."
    return _mistake_behind(error.__cause__ or error.__context__) if error else None
