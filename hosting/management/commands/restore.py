from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import DataError, IntegrityError

from hosting.backups.restoring import restore


class Command(BaseCommand):
    help = "Makes this site what a backup holds, wholly or not at all. Stop its servers first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Even if the site has data.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            header = restore(file, overwrite)
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from error
        except (DataError, IntegrityError, ValidationError) as error:
            raise CommandError(f"Nothing was changed, as a row does not fit: {error}") from error
        self.stdout.write(f"Restored the site as of {header.created:%Y-%m-%d %H:%M} UTC")
