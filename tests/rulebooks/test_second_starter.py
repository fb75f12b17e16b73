"""The second starter, and `latest` wherever a version's id is taken."""

import pytest

from lab.selfplay.lists import appraised
from roster.examples import ALL_EXAMPLES, LATEST_EXAMPLES, example_file
from rulebooks.sections import SECTIONS
from rulebooks.starter import latest, latest_id, starter, starter_id
from tests.cast import example


def test_it_keeps_every_key_and_every_published_figure():
    for section in SECTIONS.values():
        now = section.entries(latest())
        for key, entry in section.entries(starter()).items():
            fields = entry.__struct_fields__
            changed = {f for f in fields if getattr(entry, f) != getattr(now[key], f)}
            assert entry.source != "published" or changed <= set(getattr(entry, "house", ())), key
            assert now[key].source == "house" or not changed


@pytest.mark.parametrize("key", ALL_EXAMPLES)
def test_the_examples_are_legal_on_it(key):
    appraisal = appraised(example_file(key), latest())
    assert appraisal.problems == []
    assert key not in LATEST_EXAMPLES or appraisal.cost >= 380


def test_the_api_keeps_to_the_first_starter_unless_it_is_asked(owner):
    assert [b["id"] for b in owner.get("rulebooks/").json()["results"]] == [
        starter_id(),
        latest_id(),
    ]
    fangs = example("red-fangs")
    for named, version in (({}, starter_id()), ({"rulebook": "latest"}, latest_id())):
        assert owner.troop(fangs | named)["rulebook"] == version
        assert owner.battle(**named)["rulebook"] == version
        assert owner.make("campaigns/", {"name": "War"} | named)["rulebook"] == version
    troop = owner.troop()
    assert (
        owner.get(f"troops/{troop['id']}/move/latest/").json()["after"]["rulebook"] == latest_id()
    )
    assert owner.edit(troop, "set_rulebook", rulebook="latest")["rulebook"] == latest_id()
    assert owner.make("rulebooks/latest/fork/")["base"] == latest_id()
    for route in ("rulebooks/{}/export/json", "rulebooks/{}/export/cat", "ammo/?rulebook={}"):
        assert (
            owner.get(route.format("latest")).content
            == owner.get(route.format(latest_id())).content
        )


def test_pages_start_new_things_on_it(owner):
    def made(page, form):
        address = owner.browser.post(page, form).url
        return owner.get(address.removeprefix("/")).json()["rulebook"]

    battle = {"do": '{"game": "monkeys"}', "troops": ["red-fangs", "canopy-guard"]}
    assert made("/troops/new/", {}) == latest_id()
    assert made("/troops/new/", {"example": "red-fangs"}) == latest_id()
    assert made("/battles/new/", battle) == latest_id()
    assert made("/campaigns/", {"name": "War"}) == latest_id()
    pasted = owner.browser.post("/troops/import/", {"text": "Squad: Alpha\n5x Baboon"})
    assert pasted.context["troop"].rulebook == latest_id()


@pytest.mark.parametrize(
    ("first", "joining", "version"),
    [("red-fangs", "the-swarm", starter_id()), ("the-swarm", "red-fangs", latest_id())],
)
def test_an_example_comes_on_the_rulebook_of_the_battle(owner, member, first, joining, version):
    own = owner.troop(first)["id"]
    assert owner.battle(troops=[joining, own])["rulebook"] == version
    body = {"code": owner.battle(troops=[own])["code"], "seat": "b", "troop": joining}
    assert member.make("battles/join/", body)["rulebook"] == version
