import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.hexes import hex_name, steps
from campaigns.rules.results import Loss, SpareUsed, Toll, given_back, paid, require_possible, worth
from campaigns.rules.standings import Tally, paired
from core.errors import Malformed
from roster.rules.appraisal import appraise
from roster.rules.troop import carried
from tests.cast import example
from tests.troops import BOOK, build

HEXES = st.tuples(st.integers(0, 15), st.integers(0, 15))
FANGS = build(example("red-fangs"))
NAMED = {unit.name: unit.id for unit in FANGS.units}
SPARES = [SpareUsed(u.id, a, slot) for u in FANGS.units for slot, w in carried(u) for a in w.spares]


@pytest.mark.parametrize(
    ("center", "around"), [((2, 2), "B2 C2 B3 D3 B4 C4"), ((2, 1), "C1 D1 B2 D2 C3 D3")]
)
def test_a_hex_has_six_neighbors(center, around):
    near = [(x, y) for y in range(6) for x in range(6) if steps(center, (x, y)) == 1]
    assert " ".join(map(hex_name, near)) == around


@given(HEXES, HEXES, HEXES)
def test_steps_are_a_distance(a, b, c):
    assert steps(a, b) == steps(b, a) <= steps(a, c) + steps(c, b)
    assert (steps(a, b) == 0) == (a == b)


def test_points_rank_before_hexes():
    table = [Tally(drawn=2, hexes=9), Tally(won=1), Tally(won=1, hexes=1)]
    assert sorted(table, key=lambda tally: tally.rank) == table[::-1]


def test_pairing_avoids_rematches_while_it_can_and_leaves_the_last_out():
    assert list(paired("abcde", {frozenset("ab")})) == [("a", "c"), ("b", "d")]
    assert list(paired("ab", {frozenset("ab")})) == [("a", "b")]


def test_the_dead_leave_and_the_injured_stay():
    losses = [
        Loss(NAMED["Cinder"], killed=True),
        Loss(NAMED["Flash"], injuries=["shaken", "dies"]),
        Loss(NAMED["Smudge"], injuries=["bad-eye"]),
        Loss(NAMED["Rattler"], killed=True),
    ]
    after, _ = paid(FANGS, Toll(losses), BOOK)
    assert NAMED.keys() - {unit.name for unit in after.units} == {"Cinder", "Flash", "Rattler"}


@given(
    st.sets(st.sampled_from([u.id for u in FANGS.units])),
    st.sets(st.sampled_from(range(len(SPARES)))),
)
def test_giving_back_undoes_any_toll(dead, used):
    toll = Toll([Loss(id, killed=True) for id in sorted(dead)], [SPARES[i] for i in sorted(used)])
    after, taken = paid(FANGS, toll, BOOK)
    assert len(after.units) == len(FANGS.units) - len(dead)
    assert given_back(after, taken, BOOK) == (FANGS, 0)


def test_a_spare_whose_carrier_was_dismissed_comes_back_as_scrap():
    _, taken = paid(FANGS, Toll(spares=[SpareUsed(NAMED["Cinder"], "inc")]), BOOK)
    without, _ = paid(FANGS, Toll([Loss(NAMED["Cinder"], killed=True)]), BOOK)
    assert given_back(without, taken, BOOK) == (without, 7)


@pytest.mark.parametrize(
    ("toll", "path"),
    [
        (Toll([Loss("nobody")]), "/losses/0/unit"),
        (Toll([Loss(NAMED["Cinder"])] * 2), "/losses/1/unit"),
        (Toll([Loss(NAMED["Cinder"], injuries=["bad-ey"])]), "/losses/0/injuries"),
        (Toll([Loss(NAMED["Rattler"], injuries=["shaken"])]), "/losses/0"),
        (Toll(spares=[SpareUsed(NAMED["Cinder"], "inc")] * 2), "/spares/1"),
    ],
)
def test_a_toll_that_cannot_be_is_refused_by_its_place(toll, path):
    with pytest.raises(Malformed) as refused:
        require_possible(FANGS, toll, BOOK)
    assert refused.value.path == path


def test_a_veterans_own_price_is_not_refundable():
    cost = appraise(FANGS, BOOK).cost
    assert worth(FANGS, {NAMED["Cinder"]}, BOOK) == cost - BOOK.species["baboon"].cost
