from typing import Any

from django.dispatch import receiver

from accounts.archive import file_name
from accounts.models import User
from accounts.signals import exporting, merging


@receiver(merging)
def move_simulations(guest: User, into: User, **kwargs: Any) -> None:
    guest.simulations.update(owner=into)


@receiver(exporting)
def export_simulations(user: User, **kwargs: Any) -> list[tuple[str, bytes]]:
    reports = user.simulations.exclude(report_json="").values_list("title", "pk", "report_json")
    return [(file_name("simulations", name, id), report.encode()) for name, id, report in reports]
