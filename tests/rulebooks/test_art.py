import gzip
from xml.etree import ElementTree

from django.conf import settings
from django.template import Context, Template
from msgspec.structs import replace

from rulebooks.art import portrait_of, silhouette_of
from rulebooks.starter import latest, starters

SPRITE = (settings.ASSETS_DIR / "static" / "art.svg").read_bytes()
ROOT = ElementTree.fromstring(SPRITE)
SYMBOLS = {symbol.get("id"): symbol for symbol in ROOT}
BOOK = latest()
CLUB = replace(
    BOOK,
    species={"loris": BOOK.species["lemur"], "buggy": BOOK.species["gorilla"]},
    vehicles={"tank": BOOK.vehicles["apc"], "baboon": BOOK.vehicles["apc"]},
)


def test_every_starter_entry_has_a_drawing_of_its_own():
    for book in starters().values():
        for key in [*book.species, *book.vehicles]:
            assert portrait_of(key, book) == key
            assert SYMBOLS[key].get("viewBox") == "0 0 48 48"
        for key in book.weapons:
            assert silhouette_of(key) == f"weapon-{key}"
            assert SYMBOLS[f"weapon-{key}"].get("viewBox") == "0 0 48 24"
    drawings = {ElementTree.tostring(symbol[0]) for symbol in ROOT}
    assert len(drawings) == len(ROOT)


def test_a_clubs_own_entries_are_drawn_as_their_kind():
    shown = [portrait_of(key, CLUB) for key in ("loris", "buggy", "tank", "baboon", "unknown")]
    assert shown == ["prosimian", "ape", "vehicle", "vehicle", "monkey"]
    assert silhouette_of("banana") == "weapon"
    assert {*shown, "weapon"} <= SYMBOLS.keys()


def test_the_tags_take_the_pages_book_or_another():
    page = Template('{% portrait "loris" %}{% portrait "tank" other %}{% silhouette "smg" %}')
    html = page.render(Context({"book": replace(CLUB, vehicles={}), "other": CLUB}))
    pictures = ElementTree.fromstring(f"<p>{html}</p>")
    assert [(svg.get("class"), svg[0].get("href").partition("#")[2]) for svg in pictures] == [
        ("portrait", "prosimian"),
        ("portrait", "vehicle"),
        ("silhouette", "weapon-smg"),
    ]


def test_the_sprite_is_small_and_has_only_what_browsers_take_from_another_file():
    assert len(gzip.compress(SPRITE)) <= 16_000
    assert {node.tag.partition("}")[2] for node in ROOT.iter()} == {"svg", "symbol", "g", "path"}
    assert not any("style" in node.attrib for node in ROOT.iter())
