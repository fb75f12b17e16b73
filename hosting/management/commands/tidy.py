from typing import Any

from django.core.management import BaseCommand, call_command

from roster.pruning import prune


class Command(BaseCommand):
    help = (
        "Deletes expired sessions, and removed primates that nothing needs. `serve` does so daily."
    )
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("clearsessions")
        prune()
