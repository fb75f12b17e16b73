from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from core.models import Visibility
from core.shapes import unknown
from roster import models

SHELVES = {"mine": "Mine", "archived": "Archived", "public": "Public"}
MOST_WORDS = 8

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
    for word in words.replace("\0", " ").split()[:MOST_WORDS]:
        found = Q(name__icontains=word) | Q(notes__icontains=word)
        for part in _PARTS:
            named = part.objects.filter(troop=OuterRef("pk"), deleted=False, name__icontains=word)
            found |= Q(Exists(named))
        troops = troops.filter(found)
    return troops
