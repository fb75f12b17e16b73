from typing import get_args

import pytest
from msgspec.structs import replace

from ammo import rules
from ammo.descriptions import ammo_cards, look
from rulebooks.catalogue import Effect
from rulebooks.glossary import effect_text
from tests.troops import BOOK

GRENADES = ["frag-grenade", "gas-grenade", "incendiary-grenade", "smoke-grenade", "stun-grenade"]


@pytest.mark.parametrize(
    ("weapon", "ammo"),
    [
        pytest.param("pistol", ["fmj", "ap", "hi-ex", "hp", "inc", "trc"], id="M1-ballistic"),
        pytest.param("grenade-launcher", GRENADES, id="M1-grenade"),
        pytest.param("flamethrower", ["fmj"], id="M2-incendiary"),
        pytest.param("artillery-cannon", ["shell"], id="M2-special-ammo"),
        pytest.param("rocket-tube", [], id="M2-no-reload"),
    ],
)
def test_what_fits(weapon, ammo):
    assert rules.fitting_ammo(BOOK.weapons[weapon], BOOK) == ammo


def test_m2_an_explosive_weapon_takes_no_special_ammo():
    explosive = replace(BOOK.weapons["shotgun"], features=["explosive"])
    assert "Explosive" in rules.misfit(explosive, "ap", BOOK)


def test_a_damage_cap_never_raises_damage():
    gas = BOOK.ammo["gas-grenade"]
    assert [rules.damage(BOOK.weapons[w], gas) for w in ("grenade-launcher", "smg")] == [3, 1]


def test_each_ammo_type_has_a_look_of_its_own(settings):
    looks = [look(ammo) for ammo in BOOK.ammo.values()]
    icons, styles = (
        (settings.ASSETS_DIR / "static" / name).read_text()
        for name in ("icons.svg", "bandolier.css")
    )
    assert len(set(looks)) == len(looks)
    assert [
        name for name in looks if f'id="{name}"' not in icons or f".{name} {{" not in styles
    ] == []


def test_every_effect_has_words():
    assert all(effect_text(effect, BOOK).text for effect in get_args(Effect))


def test_a_card_gives_the_size_of_a_spare_for_each_weapon():
    cards = {card.key: card for card in ammo_cards(BOOK)}
    sizes = {name: fit.spare_size_name for fit in cards["ap"].fits for name in fit.weapons}
    assert (sizes["Pistol"], sizes["Assault Rifle"]) == ("Size 0", "Small")
    assert "Flamethrower" not in sizes
    assert [fit.spare_size_name for fit in cards["shell"].fits] == ["Large"]


def test_the_api_lists_all_ammo_on_one_page(owner):
    page = owner.get("ammo/").json()
    assert page["next"] is None
    assert [ammo["key"] for ammo in page["results"]] == list(BOOK.ammo)
    wanted = {"name": "Armor Piercing", "family": "ballistic", "cost": 5, "source": "published"}
    assert wanted.items() <= page["results"][1].items()


def test_abundant_counts_only_on_standard_ammo_and_says_so():
    book = replace(BOOK, ammo=BOOK.ammo | {"fmj": BOOK.ammo["hp"], "hp": BOOK.ammo["fmj"]})
    assert rules.needs_spare(book.weapons["smg"], book)
    assert "only on a weapon's standard ammo" in effect_text("abundant", book).text
