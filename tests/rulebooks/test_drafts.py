import pytest
from django.http import QueryDict

from core.shapes import parse
from rulebooks.forms import EntryForm
from rulebooks.models import Draft
from rulebooks.sections import SECTIONS
from rulebooks.starter import starter_id
from rulebooks.wording import accessory_stats
from tests.cast import refusal
from tests.rulebooks.club import BONOBO, GLOW, club_file, upload
from tests.troops import BOOK


class Editor:
    def __init__(self, person, version=None):
        self.person = person
        self.draft = person.make(f"rulebooks/{version or starter_id()}/fork/", {"name": "Club"})
        self.path = f"rulebooks/drafts/{self.draft['id']}/"

    def send(self, type, section=None, key=None, **fields):
        place = {"section": section, "key": key} if section else {}
        return self.person.post(f"{self.path}edits/", {"type": type, **place, **fields})

    def changes(self):
        return [(c["key"], c["kind"]) for c in self.person.get(self.path).json()["changes"]]

    def publish(self):
        return self.person.post(f"{self.path}publish/")

    def exported(self, version):
        return self.person.get(f"rulebooks/{version['id']}/export/json").json()


@pytest.fixture
def editor(owner):
    return Editor(owner)


def as_sent(form):
    """What a browser would send if the form were saved untouched."""
    data = QueryDict(mutable=True)
    for name, value in form.initial.items():
        if isinstance(value, tuple):
            data.update({f"{name}_{index}": str(half) for index, half in enumerate(value)})
        elif isinstance(value, list):
            data.setlist(name, list(map(str, value)))
        elif value is not None and value is not False:
            data[name] = str(value)
    return data


@pytest.mark.parametrize("section", SECTIONS.values(), ids=SECTIONS)
def test_every_entry_comes_through_its_form_unchanged(section):
    for key, entry in section.entries(BOOK).items():
        form = EntryForm(section, key, BOOK, as_sent(EntryForm(section, key, BOOK)))
        assert form.errors == {}
        assert parse(form.value, section.struct) == entry


def test_every_form_opens(editor, owner):
    for section in SECTIONS.values():
        for path in {"", next(iter(section.entries(BOOK)))}:
            page = f"{editor.draft['page']}{section.key}/{path and path + '/'}"
            assert 'name="source"' in owner.browser.get(page).text


def test_a_form_shows_a_slip_beside_its_field_and_keeps_what_was_typed(editor, owner):
    form = as_sent(EntryForm(SECTIONS["rolls"], "", BOOK))
    form["pin_from"] = "5"
    response = owner.browser.post(f"{editor.draft['page']}rolls/", form.dict())
    assert response.context["form"].errors == {"pin_from": ["A pin can't need more than a hit."]}
    assert ('name="pin_from" value="5"' in response.text, editor.changes()) == (True, [])


def test_a_new_entry_never_takes_the_key_of_an_old_one(editor, owner):
    form = {"name": "AP", "cost": 2, "family": "Plasma Cell", "source": "house"}
    owner.browser.post(f"{editor.draft['page']}ammo/", form)
    assert editor.changes() == [("ap-2", "added")]
    assert Draft.objects.get().book.ammo["ap-2"].family == "plasma-cell"


def test_edits_gather_and_each_publishing_makes_a_version_that_never_changes(editor):
    editor.send("set", "ammo", "glow", value=GLOW)
    editor.send("remove", "species", "lemur")
    assert editor.changes() == [("lemur", "removed"), ("glow", "added")]
    first = editor.publish().json()
    content = editor.exported(first)
    assert (editor.changes(), refusal(editor.publish())) == ([], (409, "nothing-to-publish"))
    editor.send("set", "species", "bonobo", value=BONOBO)
    second = editor.publish().json()
    assert (first["edition"], second["edition"], editor.exported(first)) == (1, 2, content)
    assert set(editor.exported(second)["species"]) - set(content["species"]) == {"bonobo"}


def test_revert_and_undo(editor):
    editor.send("set", "ammo", "glow", value=GLOW)
    editor.send("remove", "armor", "helmet")
    editor.send("revert", "armor", "helmet")
    editor.send("revert", "ammo", "glow")
    assert editor.changes() == []
    editor.send("undo")
    assert editor.changes() == [("glow", "added")]


@pytest.mark.parametrize(
    ("edit", "answer"),
    [
        (("remove", "weapons", "smg"), (409, "in-use")),
        (("remove", "ammo", "fmj"), (409, "in-use")),
        (("remove", "ammo", "nothing"), (409, "no-such-entry")),
        (("remove", "rolls"), (409, "no-such-entry")),
        (("remove", "amo", "ap"), (400, "malformed")),
        (("remove", "ammo"), (400, "malformed")),
        (("undo",), (409, "nothing-to-undo")),
    ],
)
def test_an_edit_that_would_break_the_rulebook_changes_nothing(editor, edit, answer):
    assert (refusal(editor.send(*edit)), editor.changes()) == (answer, [])


def test_an_entry_must_name_what_exists(editor):
    response = editor.send("set", "species", "bonobo", value=BONOBO | {"weapon": "smgg"})
    assert (refusal(response), response.json()["nearest"]) == ((400, "malformed"), "smg")


def test_the_injury_chart_may_be_wrong_in_a_draft_but_not_when_published(editor):
    editor.send("set", "injuries", "recovers", value={"name": "Recovers", "rolls": [1]})
    assert refusal(editor.publish()) == (409, "injury-chart")
    editor.send("set", "injuries", "scar", value={"name": "Scar", "rolls": [2]})
    assert editor.publish().status_code == 201


def test_a_stale_tab_overwrites_nothing(editor):
    editor.send("set", "ammo", "glow", value=GLOW, expected_revision=0)
    assert refusal(editor.send("remove", "ammo", "glow", expected_revision=0)) == (409, "stale")


def test_a_draft_is_its_owners_alone_and_a_version_is_for_anyone_with_the_link(
    editor, stranger, client
):
    version, page = editor.publish().json(), editor.draft["page"]
    responses = [
        stranger.get(editor.path),
        stranger.patch(editor.path, discarded=True),
        stranger.post(f"{editor.path}edits/", {"type": "undo"}),
        stranger.post(f"{editor.path}publish/"),
        stranger.browser.get(page),
        stranger.browser.post(f"{page}ammo/ap/", {}),
        client.get(page),
    ]
    assert {response.status_code for response in responses} == {404}
    assert client.get(version["page"]).status_code == 200
    stranger.make(f"rulebooks/{version['id']}/keep/")
    assert stranger.get("rulebooks/").json()["results"][-1] == version


def test_a_discarded_draft_can_be_restored(editor, owner):
    counts = []
    for discarded in (True, False):
        owner.patch(editor.path, discarded=discarded)
        counts.append(len(owner.get("rulebooks/drafts/").json()["results"]))
    assert counts == [0, 1]


def test_only_the_backpack_is_said_to_feed_its_weapon_and_it_can_be_put_back(editor, owner):
    editor.send("remove", "accessories", "backpack")
    editor.publish()
    for form in ({"name": "Backpack"}, {"name": "Belt", "size": 2, "is_backpack": "on"}):
        form |= {"cost": 1, "source": "house"}
        owner.browser.post(f"{editor.draft['page']}accessories/", form)
    book = Draft.objects.get().book
    told = {key: "Never runs" in accessory_stats(a, book) for key, a in book.accessories.items()}
    assert told == {"bayonet": False, "backpack-2": False, "backpack": True}


def test_after_the_last_edition_a_rulebook_needs_a_new_name(owner):
    editor = Editor(owner, upload(owner, club_file() | {"edition": 1_000_000}).json()["id"])
    editor.send("remove", "ammo", "glow")
    assert refusal(editor.publish()) == (409, "last-edition")
    editor.send("rename", name="New Club")
    editor.publish()
    editions = [book["edition"] for book in owner.get("rulebooks/").json()["results"]]
    assert editions == [1, 2, 1, 1_000_000]


def test_a_refund_may_exceed_a_price_in_a_draft_but_not_when_published(editor, owner):
    gun = club_file()["weapons"]["machinegun"]
    editor.send("set", "weapons", "machinegun", value=gun | {"cost": 60})
    (problem,) = owner.get(editor.path).json()["problems"]
    assert problem.startswith("Gorilla costs 24 scrap, but giving up its Machinegun returns 30.")
    assert refusal(editor.publish()) == (409, "refund")
    editor.send("set", "weapons", "machinegun", value=gun | {"cost": 48})
    assert editor.publish().status_code == 201


@pytest.mark.parametrize(
    ("family", "warning"),
    [("balistic", "Did you mean “ballistic”?"), ("shell", "only their own ammo"), ("grenade", "")],
)
def test_a_draft_warns_of_ammo_that_fits_no_weapon(editor, owner, family, warning):
    warnings = editor.send("set", "ammo", "glow", value=GLOW | {"family": family}).json()[
        "warnings"
    ]
    assert len(warnings) == bool(warning)
    assert warning in owner.browser.get(editor.draft["page"]).text
    assert editor.publish().status_code == 201


@pytest.mark.parametrize(
    ("section", "key", "change", "detail"),
    [
        (
            "vehicles",
            "apc",
            {"mounts": [{"size": 4, "weapon": "machinegun", "loads": 3}]},
            "Mounts: Large (Machinegun, 1 load) → Large (Machinegun, 3 loads)",
        ),
        ("species", "lemur", {"weapon": "pistol"}, "Default weapon: Submachine Gun → Pistol"),
        ("species", "lemur", {"size": 3}, "Size: Small → Medium"),
        ("species", "lemur", {"house": []}, "Still house stand-ins: Default weapon → none"),
        ("weapons", "smg", {"standard": None}, "Standard ammo: Full Metal Jacket → none"),
        ("weapons", "smg", {"features": ["one-shot"]}, "Features: none → One-Shot"),
        ("ammo", "hp", {"effects": ["burning-wounds"]}, "Effects: Wounding → Burning wounds"),
        ("battle", None, {"board": [36, 48]}, "Squares on the board: 48 by 72 → 36 by 48"),
    ],
)
def test_a_change_is_told_in_a_players_words(editor, section, key, change, detail):
    old = club_file()[section][key] if key else club_file()[section]
    (told,) = editor.send("set", section, key, value=old | change).json()["changes"]
    assert told["details"] == [detail]


@pytest.mark.parametrize("family", ["Пули", "Пули 9", "?"])
def test_a_family_that_cannot_be_a_key_is_told_which_letters_can(editor, owner, family):
    form = {"name": "Glow", "cost": 2, "family": family, "source": "house"}
    assert "letters A to Z" in owner.browser.post(f"{editor.draft['page']}ammo/", form).text


def form_for(key):
    form = EntryForm(SECTIONS["species"], key, BOOK)
    return as_sent(form).dict() | {"seen": form.seen, "expected_revision": 0}


def test_back_and_save_adds_no_second_species_of_one_name(editor, owner):
    form = form_for("gorilla") | {"name": "Bonobo", "seen": form_for("")["seen"]}
    page = f"{editor.draft['page']}species/"
    assert owner.browser.post(page, form).status_code == 302
    assert "already has “bonobo”" in owner.browser.post(page, form | {"name": "bonobo"}).text
    assert editor.changes() == [("bonobo", "added")]


def test_a_conflict_shows_the_other_tabs_change_and_keeps_both(editor, owner):
    page, form = f"{editor.draft['page']}species/gorilla/", form_for("gorilla")
    owner.browser.post(page, form | {"cost": 25})
    answer = owner.browser.post(page, form | {"speed": 6})
    assert "In another tab, Price in scrap became 25" in answer.text
    merged = answer.context["form"]
    assert owner.browser.post(page, merged.data.dict() | {"seen": merged.seen}).status_code == 302
    gorilla = Draft.objects.get().book.species["gorilla"]
    assert (gorilla.cost, gorilla.speed) == (25, 6)


@pytest.mark.parametrize(
    ("section", "usual"),
    [
        ("species", {"kind": "monkey", "size": 3, "weapon": "assault-rifle"}),
        ("weapons", {"standard": "fmj", "size": 3, "range": "short"}),
        ("ammo", {"family": "ballistic", "size": None}),
        ("vehicles", {"size": 6}),
    ],
)
def test_a_new_entry_starts_as_the_usual_one_and_not_as_the_first_in_each_list(section, usual):
    assert EntryForm(SECTIONS[section], "", BOOK).initial.items() >= usual.items()
