from itertools import count, permutations

import pytest

from core.errors import Problem
from core.shapes import parse
from roster.rules.appraisal import appraise
from roster.rules.edits import Edit, edited
from roster.rules.file import to_file
from roster.rules.offers import Quotes
from roster.rules.stacks import stacks
from tests.troops import BOOK, build, file, gun, led, legal_platoon, platoon, primate, squad


class Builder:
    def __init__(self, data=None):
        self.troop, self.ids = build(data or file(legal_platoon())), count()

    def edit(self, type, part=None, **fields):
        change = parse({"type": type, **({"target": part.id} if part else {}), **fields}, Edit)
        self.troop, summary = edited(self.troop, change, BOOK, lambda: f"new{next(self.ids)}")
        return summary

    def squad(self, index=1):
        return self.troop.squads[index]

    def trooper(self, squad=1):
        return self.squad(squad).primates[-1]

    def offer(self, type, part, **fields):
        change = parse({"type": type, "target": part.id, **fields}, Edit)
        return Quotes(self.troop, BOOK, part.id).offer(change)

    @property
    def cost(self):
        return appraise(self.troop, BOOK).cost

    def stack_sizes(self, squad=1):
        return [len(stack) for stack in stacks(self.squad(squad))]


@pytest.mark.parametrize("species", BOOK.species)
def test_a_new_platoon_starts_legal(species):
    builder = Builder(file(budget=1000))
    builder.edit("add_platoon", species=species)
    assert (len(builder.troop.primates), appraise(builder.troop, BOOK).problems) == (19, [])


def test_a_price_is_multiplied_for_a_stack_and_not_for_one():
    builder = Builder()
    assert (
        builder.edit("set_ammo", builder.trooper(), ammo="ap", stack=True)
        == "4 × Baboon: loaded AP"
    )
    assert (builder.cost, builder.squad().primates[0].weapons[0].ammo) == (228 + 20, "fmj")
    builder.edit("add_spare", builder.trooper(), ammo="inc")
    assert (builder.cost, builder.stack_sizes()) == (228 + 20 + 7, [1, 3, 1])


def test_naming_one_splits_it_off_and_unnaming_it_puts_it_back():
    builder = Builder()
    builder.edit("rename", builder.trooper(), name=" Cinder ")
    assert (builder.trooper().name, builder.stack_sizes()) == ("Cinder", [1, 3, 1])
    builder.edit("rename", builder.trooper(), name="")
    assert builder.stack_sizes() == [1, 4]


def test_a_stack_grows_and_shrinks_around_the_primate_that_is_open():
    builder = Builder()
    first = builder.squad().primates[1]
    builder.edit("copy", first)
    assert builder.stack_sizes() == [1, 5]
    for _ in range(4):
        builder.edit("shrink", first)
    assert builder.trooper() == first
    with pytest.raises(Problem, match="last of its stack"):
        builder.edit("shrink", first)


def test_a_copy_has_every_part_and_shares_nothing():
    loaded = primate(
        "baboon", gun("smg", "ap", "inc", accessories=["bayonet"]), name="Bo", notes="Hi"
    )
    builder = Builder(file(platoon(squad(loaded, vehicles=[{"vehicle": "apc"}]))))
    builder.edit("copy", builder.troop.platoons[0])
    original, copy = to_file(builder.troop, BOOK).platoons
    assert (copy.name, copy.squads) == ("Platoon 2", original.squads)
    assert len({unit.id for unit in builder.troop.units}) == 4
    builder.edit("remove_spare", builder.trooper(1), ammo="inc")
    assert [p.weapons[0].spares for p in builder.troop.primates] == [["inc"], []]


def test_swapping_a_gun_refunds_the_ammo_that_does_not_fit_and_keeps_what_does():
    armed = primate("gorilla", gun("machinegun", "ap", "inc", accessories=["bayonet"]))
    builder = Builder(file(platoon(squad(armed))))
    builder.edit("set_weapon", builder.trooper(0), weapon="shotgun")
    assert builder.cost == 24 - 4 + 3 + 5 + 7 + 1
    builder.edit("set_weapon", builder.trooper(0), weapon="hand-grenade")
    assert (builder.cost, builder.trooper(0).weapons[0].ammo) == (24 - 4 + 8, "frag-grenade")


def test_the_order_of_edits_leaves_no_trace():
    edits = [
        ("set_ammo", {"ammo": "ap"}),
        ("add_spare", {"ammo": "trc"}),
        ("add_spare", {"ammo": "hp"}),
        ("set_weapon", {"weapon": "shotgun"}),
        ("set_armor", {"armor": "helmet"}),
    ]
    results = []
    for order in permutations(edits):
        builder = Builder(file(platoon(squad(primate()))))
        for type, fields in order:
            builder.edit(type, builder.trooper(0), **fields)
        results.append(builder.troop)
    assert results == [results[0]] * 120


def test_moving_and_reordering():
    builder = Builder(file(legal_platoon(), legal_platoon()))
    builder.edit("move", builder.trooper(), to=builder.squad(2).id, stack=True)
    assert (builder.stack_sizes(1), builder.stack_sizes(2)) == ([1], [1, 8])
    builder.edit("reorder", builder.trooper(2), direction="up")
    assert builder.stack_sizes(2) == [8, 1]
    moved, second = builder.squad(2), builder.troop.platoons[1]
    builder.edit("move", moved, to=second.id)
    builder.edit("reorder", second, direction="up")
    assert builder.troop.platoons[0].squads[-1] == moved


def test_whole_squad_edits():
    builder = Builder(file(platoon(squad(*led(), primate("baboon", gun("grenade-launcher"))))))
    builder.edit("load_squad", builder.squad(0), ammo="hp")
    builder.edit("set_species", builder.squad(0), species="macaque")
    for armor in ("helmet", "body-armor", "bulletproof-vest"):
        builder.edit("set_armor", builder.squad(0), armor=armor)
    gear = {(p.weapons[0].weapon, p.weapons[0].ammo, *p.armor) for p in builder.troop.primates}
    worn = ("helmet", "bulletproof-vest")
    assert gear == {("smg", "hp", *worn), ("grenade-launcher", "frag-grenade", *worn)}


def test_a_vehicles_weapon_stays_on_its_mount():
    builder = Builder()
    builder.edit("add_vehicle", builder.squad(), vehicle="buggy")
    builder.edit("set_weapon", builder.squad().vehicles[0], slot=1, weapon="smg")
    builder.edit("set_weapon", builder.squad().vehicles[0], slot=0, weapon=None)
    assert [w and w.weapon for w in builder.squad().vehicles[0].weapons] == [None, "smg"]


def test_an_offer_gives_the_scrap_for_all_the_slots_for_each_and_any_new_problem():
    builder = Builder()
    spare = builder.offer("add_spare", builder.trooper(), ammo="ap", stack=True)
    assert (spare.scrap, spare.slots, spare.why_not) == (20, 0.5, "")
    assert (
        "room for 2" in builder.offer("set_armor", builder.trooper(), armor="heavy-armor").why_not
    )
    assert "prosimian" in builder.offer("set_species", builder.trooper(), species="lemur").why_not
    assert not builder.offer("load_squad", builder.squad(), ammo="missile").possible
    assert builder.cost == 228


def arms(squad):
    return [[(w.weapon, w.ammo, *w.spares) for w in primate.weapons] for primate in squad.primates]


def test_a_squad_swaps_one_kind_of_weapon_and_keeps_the_ammo_that_fits():
    second = primate("baboon", gun("pistol"), gun("assault-rifle", "ap", "inc"))
    crew = squad(second, primate("baboon", gun("shotgun")), vehicles=[{"vehicle": "buggy"}])
    builder = Builder(file(platoon(crew, squad(*led()))))
    summary = builder.edit("swap_weapons", builder.squad(0), old="assault-rifle", weapon="smg")
    assert summary == "Squad: took 1 × Submachine Gun"
    assert arms(builder.squad(0)) == [
        [("pistol", "fmj"), ("smg", "ap", "inc")],
        [("shotgun", "fmj")],
    ]
    untouched = builder.squad(0).vehicles[0], builder.trooper()
    assert [unit.weapons[0].weapon for unit in untouched] == ["assault-rifle"] * 2
    builder.edit("swap_weapons", builder.squad(0), old="smg", weapon="grenade-launcher")
    assert arms(builder.squad(0))[0][1] == ("grenade-launcher", "frag-grenade")


def test_a_platoon_swaps_everyones_first_weapon_as_if_one_by_one():
    at_once, one_by_one = Builder(), Builder()
    for builder in (at_once, one_by_one):
        builder.edit("set_weapon", builder.trooper(), weapon=None)
        builder.edit("load_squad", builder.squad(2), ammo="hp")
    at_once.edit("swap_weapons", at_once.troop.platoons[0], weapon="shotgun")
    for each in one_by_one.troop.primates:
        one_by_one.edit("set_weapon", each, weapon="shotgun")
    assert at_once.troop == one_by_one.troop != Builder().troop


def test_a_swap_says_why_it_cannot_be_made():
    builder = Builder()
    offer = builder.offer("swap_weapons", builder.squad(), old="smg", weapon="pistol")
    assert offer.why_not == "No primate in Squad carries the Submachine Gun."
    with pytest.raises(Problem, match="a squad or a platoon"):
        builder.edit("swap_weapons", builder.trooper(), weapon="pistol")


@pytest.mark.parametrize("size", range(11))
def test_a_squad_of_any_size_changes_kind_and_back_legally_and_loses_no_one(size):
    members = [primate(name=str(n), role="trooper" if n else "sergeant") for n in range(size)]
    builder = Builder(file(platoon(squad(*reversed(members)))))
    for kind, leader, fewest in (("command", "co", 4), ("standard", "sergeant", 5)):
        before = [each.id for each in builder.squad(0).primates]
        builder.edit("set_squad_kind", builder.squad(0), kind=kind)
        after = builder.squad(0)
        assert [p.code for p in appraise(builder.troop, BOOK).problems] == ["platoon-shape"]
        assert (after.kind, [each.id for each in after.primates][: len(before)]) == (kind, before)
        assert len(after.primates) == max(fewest, size + size % 2)
        assert [p.name for p in after.primates if p.role == leader] == ["0" if size else ""]


def test_a_command_squad_made_standard_gives_up_its_talents_and_its_name():
    builder = Builder(file())
    builder.edit("add_platoon")
    builder.edit("set_talent", builder.squad(0).primates[0], talent="discipline")
    summary = builder.edit("set_squad_kind", builder.squad(0), kind="standard")
    assert summary == "Command: now a standard squad, with Baboon recruited"
    assert (builder.squad(0).name, builder.cost) == ("Delta", 228 + 12)


def test_an_offer_says_when_a_weapon_must_be_braced_and_not_when_it_cannot_be():
    builder = Builder(file(platoon(squad(*led("lemur")))))
    offers = {
        key: builder.offer("swap_weapons", builder.squad(0), weapon=key)
        for key in ("assault-rifle", "machinegun", "antipersonnel-cannon")
    }
    braced = "The Machinegun must be braced: it can't fire in a turn when its squad moves."
    assert [offer.cautions for offer in offers.values()] == [[], [braced], []]
    assert "too big" in offers["antipersonnel-cannon"].why_not
