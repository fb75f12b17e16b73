from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts.deletion import delete_users
from accounts.models import User
from core.words import counted

MAX_DAYS = 36500


class Command(BaseCommand):
    help = "Deletes guests who have long been away, as if each had deleted their account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=366, help="Away for longer than (default: %(default)s)."
        )
        parser.add_argument("--dry-run", action="store_true", help="Only count them.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["days"] <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}.")
        since = timezone.localdate() - timedelta(days=options["days"])
        idle = User.objects.filter(is_guest=True, last_seen__lt=since)
        if options["dry_run"]:
            self.stdout.write(f"Would delete {counted(idle.count(), 'guest')}.")
        else:
            self.stdout.write(f"Deleted {counted(delete_users(idle), 'guest')}.")
