import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from core.outages import outage_behind


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        execute_from_command_line(sys.argv)
    except Exception as error:
        trouble = error if isinstance(error, ImproperlyConfigured) else outage_behind(error)
        if trouble is None or "--traceback" in sys.argv:
            raise
        sys.exit(str(trouble))
