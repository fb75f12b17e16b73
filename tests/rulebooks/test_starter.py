from collections import Counter

import msgspec

from rulebooks.catalogue import Rulebook, version_id
from rulebooks.models import Version
from rulebooks.starter import starters
from tests.cast import refusal
from tests.troops import BOOK


def test_the_starters_keep_their_ids():
    """Stored troops and exported files name them."""
    assert list(starters()) == ["60d83bb30465532a", "cb34b95b570f3499"]


def test_an_id_follows_the_content_and_not_the_order_of_entries():
    data = msgspec.to_builtins(BOOK)
    data["ammo"] = dict(reversed(data["ammo"].items()))
    assert version_id(msgspec.convert(data, Rulebook)) == version_id(BOOK)
    data["ammo"]["ap"]["cost"] = 6
    assert version_id(msgspec.convert(data, Rulebook)) != version_id(BOOK)


def test_entries_keep_their_standing():
    assert Counter(ammo.source for ammo in BOOK.ammo.values()) == {"published": 11, "house": 2}
    assert BOOK.ammo["shell"].house == ["name", "cost"]
    assert (BOOK.troop.source, BOOK.rolls.source) == ("published", "house")


def test_the_export_and_the_stored_row_are_the_starter(owner):
    first = owner.get("rulebooks/").json()["results"][0]
    exported = owner.get(f"rulebooks/{first['id']}/export/json").content
    stored = Version.objects.get(pk=first["id"]).content
    assert first["name"] == "Starter"
    assert [msgspec.json.decode(text, type=Rulebook) for text in (exported, stored)] == [BOOK] * 2
    assert refusal(owner.get(f"rulebooks/{'a' * 16}/export/json")) == (404, "not-found")
