import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.placings import Meeting, tournament_placings
from campaigns.rules.standings import Tally
from campaigns.rules.swiss import Entrant, pair_round, usual_rounds


def fewest_repeats(entrants):
    """By trying every way, with None for the bye."""
    if len(entrants) % 2:
        return fewest_repeats([*entrants, None])
    if not entrants:
        return 0
    first, *rest = entrants
    return min(
        (other.id in first.met if other else first.byes)
        + fewest_repeats([each for each in rest if each is not other])
        for other in rest
    )


def play(field, pick, rounds_after):
    """One round. Gives its rematches and second byes."""
    drawn = pair_round(pick.sample(list(field.values()), len(field)), rounds_after)
    seated = [id for table in drawn.tables for id in table] + [drawn.bye] * bool(drawn.bye)
    assert sorted(seated) == sorted(field)
    repeats = sum(b in field[a].met for a, b in drawn.tables)
    for a, b in drawn.tables:
        field[a].met.add(b)
        field[b].met.add(a)
        field[a].gone_first += 1
        for id, points in zip((a, b), pick.choice([(3, 0), (0, 3), (1, 1)]), strict=True):
            field[id].points += points
    if drawn.bye:
        repeats += field[drawn.bye].byes
        field[drawn.bye].byes += 1
        field[drawn.bye].points += 3
    return repeats


def field_of(count):
    return {f"p{number}": Entrant(f"p{number}", met=set()) for number in range(count)}


@given(st.integers(2, 12), st.integers(1, 9), st.integers(0, 2**32))
def test_no_rematch_or_second_bye_where_one_could_be_avoided(count, rounds, seed):
    pick, field = random.Random(seed), field_of(count)
    for number in range(rounds):
        if len(field) > 2 and pick.random() < 0.2:
            del field[pick.choice(list(field))]
        if len(field) < 12 and pick.random() < 0.2:
            field[f"late{number}"] = Entrant(f"late{number}", met=set())
        least = fewest_repeats(list(field.values()))
        assert play(field, pick, rounds - number - 1) == least


@pytest.mark.parametrize("count", [5, 6, 7, 8])
def test_a_small_field_is_never_led_into_a_rematch(count):
    """Paired a round at a time, six players can be left with two triangles after three."""
    rounds = count - 1 + count % 2
    for seed in range(30):
        pick, field = random.Random(seed), field_of(count)
        assert sum(play(field, pick, after) for after in reversed(range(rounds))) == 0


def test_looking_ahead_gives_up_where_there_is_no_way_through():
    """The late entry needs nine rounds to meet everyone, and the rest have eight games left."""
    pick, field = random.Random(0), field_of(9)
    play(field, pick, 8)
    field["late"] = Entrant("late", met=set())
    assert play(field, pick, 7) == 0


@pytest.mark.parametrize("more", [0, 8])
def test_equals_meet_the_leaders_have_table_1_and_the_last_has_the_bye(more):
    points = [0, 6, 3, 6, 3, *[1] * more]
    drawn = pair_round([Entrant(f"p{n}", each, gone_first=-n) for n, each in enumerate(points)])
    assert (drawn.tables[:2], drawn.bye) == ([("p3", "p1"), ("p4", "p2")], "p0")


def test_any_first_round_is_as_likely_as_another():
    pick, field = random.Random(1), list(field_of(13).values())
    rounds = [pair_round(pick.sample(field, 13)) for _ in range(260)]
    byes = Counter(drawn.bye for drawn in rounds)
    rivals = Counter(frozenset(t) for drawn in rounds for t in drawn.tables if "p0" in t)
    assert (len(byes), len(rivals)) == (13, 12)
    assert max(*byes.values(), *rivals.values()) < 40


def test_the_usual_rounds_leave_one_unbeaten():
    assert list(map(usual_rounds, (2, 3, 4, 8, 9, 64))) == [1, 2, 2, 3, 4, 6]


def placings(games, dropped=""):
    """Each game is the winner's letter and the loser's, with `=` for a draw."""
    table, meetings = {id: Tally() for id in sorted(set(games) - set(" ="))}, []
    for game in games.split():
        first, second, is_draw = game[0], game[-1], "=" in game
        meetings.append(Meeting(first, second, None if is_draw else first))
        table[first].won += not is_draw
        table[second].lost += not is_draw
        table[first].drawn += is_draw
        table[second].drawn += is_draw
    return tournament_placings(table, dropped, meetings)


def test_equals_on_points_are_parted_by_their_opponents():
    placed = placings("ab cd ef gh ac eg bd fh ea bf cg dh")
    assert list(placed)[:4] == ["e", "a", "b", "c"]
    assert (placed["a"].opponents, placed["a"].ahead_on) == (2.333, "opponents")
    assert placed["e"].ahead_on is None


def test_then_by_head_to_head():
    placed = placings("ba cb db ac ad c=d")
    assert [(id, p.place) for id, p in placed.items()] == [("a", 1), ("c", 2), ("d", 2), ("b", 4)]
    placed = placings("ba ac ad bc db cd")
    assert list(placed)[:2] == ["b", "a"]
    assert placed["b"].ahead_on == "head-to-head"


def test_then_by_their_opponents_opponents():
    placed = placings("ab cd be df ex yf")
    assert placed["a"].opponents == placed["c"].opponents
    assert placed["a"].place < placed["c"].place
    assert placed["a"].ahead_on == "their-opponents"


def test_one_who_dropped_out_comes_last_and_still_counts_for_their_opponents():
    placed = placings("ab cd ac bd", dropped="a")
    assert (list(placed)[-1], placed["b"].opponents) == ("a", 1.5)
