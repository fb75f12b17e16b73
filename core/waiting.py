from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Waiting:
    """Something that is one player's to do, and that others wait on."""

    kind: str
    title: str
    page: str
    where: str
    """Its battle's or its campaign's name."""
    moment: object = ""
    """Tells it from an earlier thing of its kind on the same page."""
    deadline: datetime | None = None
    is_mailed: bool = True

    @property
    def key(self) -> str:
        return f"{self.kind} {self.page} {self.moment}"
