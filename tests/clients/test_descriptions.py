"""The schema as a manual: what its fields mean."""

from django.apps import apps
from msgspec import Struct

from campaigns import api
from core import openapi
from core.openapi.fields import glossary
from core.openapi.finishing import structs_in
from core.shapes import Shape

OBVIOUS = {"id", "name", "title", "notes", "message", "results", "username", "password", "email"}


def says_nothing(name, field):
    is_a_tag = len(field.get("enum", ())) == 1
    return not (field.get("description") or name in OBVIOUS or is_a_tag)


def test_every_field_that_is_not_obvious_is_described(schema):
    """Describe a new one in its struct's docstring, or in its app's api_fields.toml."""
    bare = [
        f"{struct}.{name}"
        for struct, component in schema["components"]["schemas"].items()
        for name, field in component["properties"].items()
        if says_nothing(name, field)
    ]
    assert bare == []


def test_every_parameter_that_is_not_obvious_is_described(operations):
    bare = [
        (id, parameter["name"])
        for id, operation in operations.items()
        for parameter in operation.get("parameters", ())
        if says_nothing(parameter["name"], parameter) and parameter["name"] != "extension"
    ]
    assert bare == []


def test_a_field_has_its_own_words_or_else_the_common_ones_and_its_docstrings(schema):
    def said(struct, field):
        return schema["components"]["schemas"][struct]["properties"][field]["description"]

    assert said("WeaponState", "weapon") == "Its key in the rulebook."
    assert said("Attack", "cover") == said("RecordAttack", "cover")
    assert said("Reload", "weapon") == "A weapon's id, such as `a1s2p1w1`."
    assert said("Activate", "weapon") == "A weapon's id, such as `w1`."
    assert said("Shooters", "species") == (
        "A species' key in the rulebook. With no `species`, they are a vehicle's mounts."
    )


def test_no_description_outlives_its_field(schema):
    filters = [shape for shape in Shape.__subclasses__() if shape.__module__ == api.__name__]
    structs = structs_in([*openapi.SHAPES, *filters]).values()
    kinds = {kind for struct in structs for kind in struct.__mro__ if issubclass(kind, Struct)}
    known = {(kind.__name__, f) for kind in kinds for f in kind.__struct_fields__}
    known |= {("common", field) for _, field in known}
    written = {
        (struct, field)
        for app in apps.get_app_configs()
        for struct, fields in glossary(app.name).items()
        for field in fields
        if struct != "also"
    }
    assert written - known == set()
