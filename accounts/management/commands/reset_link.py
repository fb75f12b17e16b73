from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.management.links import LinkCommand
from accounts.models import User
from accounts.resets import reset_path


class Command(LinkCommand):
    help = "Prints a link that lets a user set a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(options["username"])
        except User.DoesNotExist:
            raise CommandError(f"No one is called “{options['username']}”.") from None
        if user.is_guest or not user.is_active:
            raise CommandError(f"{user} is a guest or inactive, and has no password to reset.")
        self.stdout.write(options["site"] + reset_path(user))
