from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from core.models import Visibility
from core.shapes import unknown
from roster import models
from roster.examples import ALL_EXAMPLES, example_file

SHELVES = {"mine": "Mine", "archived": "Archived", "public": "Public"}
MAX_WORDS = 8
MAX_TROOPS_OFFERED = 100

_PARTS = (models.Platoon, models.Squad, models.Primate, models.Vehicle)


def find_troops(user: User | None, shelf: str = "mine", words: str = "") -> QuerySet[models.Troop]:
    """Those on the shelf with every word in their name or notes, or in a part's name."""
    if shelf not in SHELVES:
        raise unknown("shelf", shelf, SHELVES, "?shelf")
    troops = models.Troop.objects.filter(archived=shelf == "archived").order_by("-updated")
    if shelf == "public":
        troops = troops.filter(visibility=Visibility.PUBLIC)
    else:
        troops = troops.filter(owner=user) if user else troops.none()
    for word in words.replace("\0", " ").split()[:MAX_WORDS]:
        found = Q(name__icontains=word) | Q(notes__icontains=word)
        for part in _PARTS:
            named = part.objects.filter(troop=OuterRef("pk"), deleted=False, name__icontains=word)
            found |= Q(Exists(named))
        troops = troops.filter(found)
    return troops


def troop_choices(user: User | None, **only: bool) -> dict[str, list[tuple[str, str]]]:
    own = find_troops(user).filter(**only).values_list("id", "name")[:MAX_TROOPS_OFFERED]
    examples = [(key, example_file(key).name) for key in ALL_EXAMPLES]
    return {"Your troops": list(own), "Examples": examples}
