import pytest

from core.errors import Malformed
from core.shapes import unknown


@pytest.mark.parametrize(
    ("path", "plain"),
    [
        ("/name", "The name must be short."),
        ("/heroes/1", "The heroes must be short."),
        ("/card/hit_dice", "The hit dice must be short."),
        ("/targets/0/count", "The count of targets must be short."),
        ("/weapons/smg/damage", "The damage of smg must be short."),
    ],
)
def test_a_page_names_a_field_in_words(path, plain):
    assert Malformed(f"{path} must be short.", path=path).plain == plain


def test_an_unknown_key_needs_no_path():
    problem = unknown("ammo", "trx", ["trc"], "/spares/0")
    assert problem.plain == "Unknown ammo “trx”. Did you mean “trc”?"
