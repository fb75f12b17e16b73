from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from accounts.management.links import LinkCommand
from accounts.models import Invitation
from accounts.registration import invitation_path
from core.shapes import NAME_LENGTH


class Command(LinkCommand):
    help = "Prints a link that lets one person sign up."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("note", nargs="?", default="", help="Whom it is for.")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.SIGN_UP == "closed":
            raise CommandError("Sign-up is closed. Set BANDOLIER_SIGN_UP=invite to use links.")
        if len(options["note"]) > NAME_LENGTH:
            raise CommandError(f"A note is at most {NAME_LENGTH} characters long.")
        self.stdout.write(options["site"] + invitation_path(Invitation(note=options["note"])))
