"""A player's own collection of weapon cards. Bandolier ships none."""

import msgspec
from msgspec import Struct, field

from battles.elite.rules.state import Card
from battles.models import SavedCard
from core.errors import NotFound, TooBig
from core.shapes import Name, Shape

MAX_CARDS = 200


class NewCard(Shape):
    name: Name
    basic: bool = False
    card: Card = field(default_factory=Card)


class OwnCard(Struct):
    id: str
    name: str
    basic: bool
    card: Card


def cards_of(owner_id: str | None) -> list[OwnCard]:
    rows = sorted(SavedCard.objects.filter(owner=owner_id), key=lambda row: row.name.casefold())
    return [
        OwnCard(row.id, row.name, row.basic, msgspec.convert(row.figures, Card)) for row in rows
    ]


def named(owner_id: str, name: str) -> OwnCard | None:
    wanted = name.strip().casefold()
    return next((card for card in cards_of(owner_id) if card.name.casefold() == wanted), None)


def keep(owner_id: str, new: NewCard) -> OwnCard:
    """Replaces any card of the same name."""
    name = new.name.strip()
    if SavedCard.objects.filter(owner=owner_id).exclude(name=name).count() >= MAX_CARDS:
        raise TooBig(f"You have {MAX_CARDS} cards. Forget one to keep another.")
    kept = {"basic": new.basic, "figures": msgspec.to_builtins(new.card)}
    row, _ = SavedCard.objects.update_or_create(owner_id=owner_id, name=name, defaults=kept)
    return OwnCard(row.id, name, new.basic, new.card)


def forget(owner_id: str | None, id: str) -> OwnCard:
    if (card := next((card for card in cards_of(owner_id) if card.id == id), None)) is None:
        raise NotFound("You have no such card.")
    SavedCard.objects.filter(pk=id).delete()
    return card
