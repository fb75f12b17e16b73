import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Problem, Unreadable
from roster import formats
from roster.examples import ALL_EXAMPLES
from roster.formats import FORMATS
from roster.formats.review import Review, in_words
from roster.formats.typed.english import KEYWORDS, NICKNAMES
from roster.rules.file import Reader, to_file
from tests.cast import Person, example
from tests.rulebooks.club import upload
from tests.troops import BOOK, build

RIFLE = "Baboon: Assault Rifle"


def read(text, review=None):
    return formats.read(text.encode(), lambda version: (version or "starter", BOOK), review)


def said(reading):
    squads = [squad for platoon in reading.file.platoons for squad in platoon.squads]
    return " | ".join(
        "; ".join(in_words(e, getattr(e, "count", 1), BOOK) for e in s.primates + s.vehicles)
        for s in squads
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("x4 Baboon", f"4 × {RIFLE}"),
        ("Baboon [4x]", f"4 × {RIFLE}"),
        ("four boons w/ tracers", f"4 × {RIFLE} (Tracer)"),
        ("2 AP rifle baboons", f"2 × {RIFLE} (Armor Piercing)"),
        ("4x Baboon: 4x Assault Rifle, 4x Helmet", f"4 × {RIFLE}, Helmet"),
        ("Baboon: Grenade Launcher (Incendiary)", "Baboon: Grenade Launcher (Incendiary Grenade)"),
        ("Baboon - GL (smoke)", "Baboon: Grenade Launcher (Smoke Grenade)"),
        ("2 baboons (AR, 2 spare HP)", f"2 × {RIFLE} (spare Hollow Point, spare Hollow Point)"),
        ("Buggy + SMG", "Buggy: Assault Rifle, Submachine Gun"),
        (
            "Gunship with AP",
            "Helicopter Gunship: Antipersonnel Cannon (Armor Piercing), Missile Launcher",
        ),
        (
            "3x Baboon (1 sergeant w/ shotgun), all with helmets",
            f"Baboon Sergeant: Shotgun, Helmet; 2 × {RIFLE}, Helmet",
        ),
        (
            "3 baboons, 1 with a shotgun, the rest have AP",
            f"2 × {RIFLE} (Armor Piercing); Baboon: Shotgun",
        ),
        ("Species\tQty\tHelmet\nBaboon\t2\tyes", f"2 × {RIFLE}, Helmet"),
    ],
)
def test_what_is_plain_is_read_with_no_notice(text, meant):
    reading = read(text)
    assert (said(reading), reading.notices) == (meant, [])


@pytest.mark.parametrize(
    ("text", "meant", "notice"),
    [
        ("3x Baboon: 2x Shotgun", f"{RIFLE}; 2 × Baboon: Shotgun", "for 2 among the 3"),
        ("Baboon with a launcher", "Baboon: Grenade Launcher", "“launcher” for Grenade Launcher"),
        ("Baboon with a grenade", f"{RIFLE}, Hand Grenade", "beside the Assault Rifle"),
        ("Squad: A\nBaboon: Hand Grenade", "Baboon: Hand Grenade", "a swap for"),
        (
            "Baboon, smoke grenade, frag",
            f"{RIFLE}, Hand Grenade (Smoke Grenade), Hand Grenade (Fragmentation Grenade)",
            "“frag” for a Hand Grenade",
        ),
        ("Baboon (AP, HP)", f"{RIFLE} (Armor Piercing, spare Hollow Point)", "one load"),
        ("Sgt Bob + 2 baboons", f"Baboon Sergeant “Bob”: Assault Rifle; 2 × {RIFLE}", "a name"),
        (
            "Baboon sgt and 2 baboons with AP",
            f"Baboon Sergeant: Assault Rifle; 2 × {RIFLE} (Armor Piercing)",
            "gear for the 2",
        ),
        ('Baboon "Sergeant Bob"', "Baboon Sergeant “Sergeant Bob”: Assault Rifle", "its role"),
        ("2 baboons - might swap to shotguns", f"2 × {RIFLE}", "“might swap to shotguns”"),
        ("2 baboons ~~with AP~~", f"2 × {RIFLE}", "struck out"),
        ("2 baboons\nShould I add 2 gorillas?", f"2 × {RIFLE}", "Should I add"),
        ("Squad 1: 2 baboons\nSquad 2: same", f"2 × {RIFLE} | 2 × {RIFLE}", "a copy of Squad 1"),
        (
            "HQ: baboon CO, a fireteam of baboons with SMGs",
            "Baboon CO: Assault Rifle; 2 × Baboon Specialist of fireteam 1: Submachine Gun",
            "in fireteam 1",
        ),
        (
            "Baboon\t2\tShotgun\t22\nLemur\t1\tSMG\t11",
            "2 × Baboon: Shotgun; Lemur: Submachine Gun",
            "column 2 for Count",
        ),
    ],
)
def test_what_is_guessed_or_passed_over_is_told(text, meant, notice):
    reading = read(text)
    assert said(reading) == meant
    assert any(notice in each for each in reading.notices), reading.notices


@pytest.mark.parametrize(
    "name",
    ["Da Boyz", "Boss Hogs", "Snipers", "Smoke & Mirrors (elite)", "2", "C++", "*A* &amp; _b_"],
)
def test_a_squad_keeps_the_name_after_its_label(name):
    (squad,) = read(f"Squad: {name} [12]\nBaboon").file.platoons[0].squads
    assert (squad.name, len(squad.primates)) == (name, 1)


def test_officers_make_a_command_squad_whose_specialists_are_paired():
    (squad,) = read("Alpha\nchimp CO\nchimp XO\n3 gibbons\n1 lemur").file.platoons[0].squads
    teams = [(entry.species, entry.count, entry.fireteam) for entry in squad.primates[2:]]
    assert (squad.kind, teams) == ("command", [("gibbon", 2, 1), ("gibbon", 1, 2), ("lemur", 1, 2)])


@pytest.mark.parametrize(
    ("text", "nearest"),
    [("Baboon Sergeant: Shotgnu", "shotgun"), ("Baboon: Bazooms", None), ("4x Bayou", None)],
)
def test_only_a_near_name_of_the_right_kind_is_suggested(text, nearest):
    with pytest.raises(Unreadable) as caught:
        read(text)
    assert [error.nearest for error in caught.value.errors] == [nearest]


def test_an_answer_settles_its_doubt_and_no_other():
    text, review = "babon with a launcher\nbaboon with a launcher", Review(takes_guesses=True)
    read(text, review)
    slip, first, _ = sorted(review.doubts.values(), key=lambda doubt: (doubt.line, doubt.words))
    answers = [f"{slip.id}={slip.chosen}", f"{first.id}=missile-launcher"]
    reading = read(text, Review.asked_for(answers, takes_guesses=False))
    assert said(reading) == "Baboon: Missile Launcher; Baboon: Grenade Launcher"
    assert reading.notices == ["Line 2: took “launcher” for Grenade Launcher."]


@pytest.mark.parametrize("extension", ["txt", "csv"])
@pytest.mark.parametrize("key", ALL_EXAMPLES)
def test_an_export_reads_the_same_without_what_marks_it_as_ours(key, extension):
    troop = build(example(key))
    text = FORMATS[extension].write(troop, BOOK).decode("utf-8-sig")
    text = re.sub(r"(?m)^(Game|Rulebook|Not legal):.*\n|Starter \(\w+\)", "", text)
    again = Reader(BOOK, str).troop(read(text).file, troop.rulebook)
    assert to_file(again, BOOK) == to_file(troop, BOOK)


@given(st.randoms(use_true_random=False))
def test_the_parts_of_a_line_may_come_in_any_order_with_any_marks(pick):
    who = pick.sample(["Gorilla", pick.choice(["sgt", "Sergeant", "SGT."])], 2)
    gear = pick.sample([pick.choice(["shotgun (AP)", "AP shotgun"]), "helmet", "vest"], 3)
    marks = [", ", " - ", "; ", " + ", " and ", " / ", " | ", "\n    * "]
    text = " ".join(who) + pick.choice([": ", " with ", " w/ ", *marks]) + gear[0]
    text += "".join(pick.choice(marks) + item for item in gear[1:])
    (gorilla,) = (
        read(pick.choice(["", "- ", "1x ", "> 1. "]) + text).file.platoons[0].squads[0].primates
    )
    (weapon,) = gorilla.weapons
    assert (gorilla.role, weapon.weapon, weapon.ammo) == ("sergeant", "shotgun", "ap")
    assert sorted(gorilla.armor) == ["bulletproof-vest", "helmet"]


WORDS = [
    *("baboon", "lemurs", "buggy", "gunship", "sgt", "CO", "XO", "troopers", "specialists", "Bob"),
    *(
        "rifle",
        "GL",
        "grenade",
        "smoke",
        "AP",
        "helmet",
        "backpack",
        "discipline",
        "babon",
        "pistol",
    ),
    *(
        "1",
        "2",
        "0",
        "4x",
        "x3",
        "999999999",
        "12 pts",
        '"Al"',
        "Note:",
        "Troop:",
        "Budget:",
        "ft1",
    ),
    *",:;()[]+-.?|\t\n\n\n",
]


def babble(seed):
    pick = random.Random(seed)
    rare = [
        *dict(zip(KEYWORDS.values(), KEYWORDS, strict=True)).values(),
        "squad",
        "squads",
        *NICKNAMES,
    ][:60]
    words = [pick.choice(pick.choice([WORDS, WORDS, rare])) for _ in range(pick.randint(1, 40))]
    if seed % 4:
        return " ".join(words)
    titles = [
        "Squad",
        "Qty",
        "Name",
        "Role",
        "Weapon",
        "Ammo",
        "Gear",
        "Spares",
        "Notes",
        "FT",
        "Sgt",
    ]
    header = ["Species", *pick.sample(titles, 4)]
    rows = ([pick.choice(["", "baboon", *words]).strip('"\t\n') for _ in header] for _ in range(4))
    return "\n".join("\t".join(row) for row in [header, *rows])


@given(st.integers(0, 10**6))
def test_any_words_are_read_or_refused_and_never_crash(start):
    for seed in range(start, start + 8):
        with suppress(Problem):
            Reader(BOOK, str).troop(read(babble(seed), Review(takes_guesses=True)).file, "")


def test_the_api_lists_doubts_and_takes_answers(db):
    person, text = Person(), b"5 babons with launchers"
    assert upload(person, text, "troops/import/check/").json()["nearest"] == "baboon"
    check = upload(person, text, "troops/import/check/?guess=true").json()
    answers = {doubt["id"]: doubt["chosen"] for doubt in check["doubts"]}
    answers |= {id: "missile-launcher" for id in answers if "launcher" in id}
    query = "&".join(f"answer={id}={choice}" for id, choice in answers.items())
    troop = upload(person, text, f"troops/import/?{query}").json()
    assert (len(check["notices"]), troop["notices"]) == (2, [])
    assert (
        troop["platoons"][0]["squads"][0]["primates"][0]["weapons"][0]["weapon"]
        == "missile-launcher"
    )
