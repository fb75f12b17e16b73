"""What a campaign decides about a troop that is enrolled in it.

`roster` can't import campaigns, so the setting TROOP_TREASURER names the class that answers.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string

from roster import models

if TYPE_CHECKING:
    from roster.loading import Roster


class Treasurer(ABC):
    """It is asked only about troops with `has_treasury`."""

    @abstractmethod
    def may_read(self, troop: models.Troop, user_id: str | None) -> bool:
        """Whether someone other than its owner may read a private troop."""

    @abstractmethod
    def fund(self, rosters: list["Roster"]) -> None:
        """Gives each its treasury, and so its budget, its injuries and its kept names."""

    @abstractmethod
    def campaigns_of(self, troops: Collection[str]) -> dict[str, str]:
        """The name of each one's campaign, by the troop's id."""

    @abstractmethod
    def remembered(self, troop: models.Troop) -> Collection[str]:
        """The ids of its primates that have a record, whether or not it still has a treasury."""

    @abstractmethod
    def charge(self, before: "Roster", after: "Roster", summary: str) -> None:
        """Pays for an edit inside its transaction, or raises a Refusal."""


@cache
def treasurer() -> Treasurer:
    kind: type[Treasurer] = import_string(settings.TROOP_TREASURER)
    return kind()
