from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from core.models import Visibility
from core.shapes import unknown
from roster import models
from roster.examples import ALL_EXAMPLES, example_file
from roster.treasurer import treasurer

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


def troop_choices(user: User | None) -> dict[str, list[tuple[str, str]]]:
    rows = list(find_troops(user).values_list("id", "name", "has_treasury")[:MAX_TROOPS_OFFERED])
    homes = treasurer().campaigns_of([id for id, _, is_enrolled in rows if is_enrolled])
    own = [(id, f"{name} (in {homes[id]})" if id in homes else name) for id, name, _ in rows]
    examples = [(key, example_file(key).name) for key in ALL_EXAMPLES]
    return {"Your troops": own, "Examples": examples}
