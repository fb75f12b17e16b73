import pytest
from django.db import connection

from tests.cast import Person, refusal
from tests.troops import file, platoon

QUERIES_A_COMMAND = 8
BREAKERS = {"weapons": [f"a1s2p{n}w1" for n in range(1, 6)], "target": "b1s3"}


def tokens(battle):
    return [[w["tokens"] for w in hero["weapons"]] for hero in battle["state"]["heroes"]]


def read_log(person, battle):
    return person.get(f"battles/{battle['id']}/log/").json()["results"]


def armed_mission(owner):
    mission = owner.mission()
    owner.play(mission, "equip", hero="h1", name="Minigun")
    return owner.play(mission, "equip", hero="h2", name="Shotgun")


def test_the_state_has_the_promised_fields(owner):
    troops = [owner.troop(key)["id"] for key in ("canopy-guard", "red-fangs")]
    battle = owner.battle(troops=troops)
    state = battle["state"]
    assert (battle["game"], battle["status"], battle["seq"]) == ("monkeys", "playing", 0)
    assert (state["round"], state["active"], state["smoke"]) == (1, None, [])
    assert [p["name"] for p in state["platoons"]] == ["Old Growth", "First Platoon"]
    cinder = state["platoons"][1]["squads"][1]["primates"][1]
    wanted = {"name": "Cinder", "status": "ok", "stunned": False, "pinned": False, "tracers": []}
    assert wanted.items() <= cinder.items()
    wanted = {"weapon": "assault-rifle", "ammo": "hi-ex", "empty": False, "spares": ["inc"]}
    assert wanted.items() <= cinder["weapons"][0].items()


def test_a_battle_keeps_its_own_copy_of_a_troop_even_on_both_sides(owner):
    troop = owner.troop()
    battle = owner.battle(troops=[troop["id"]] * 2)
    owner.edit(troop, "remove", target=troop["platoons"][0]["id"])
    assert owner.get(f"battles/{battle['id']}/").json()["state"] == battle["state"]
    assert battle["title"] == "Red Fangs vs Red Fangs II"


def test_a_troop_with_no_one_in_it_cannot_fight(owner):
    empty = owner.troop(file(platoon()))["id"]
    body = {"game": "monkeys", "troops": [empty, "red-fangs"]}
    assert refusal(owner.post("battles/", body)) == (409, "empty-troop")


def test_a_refusal_says_why_and_changes_nothing(owner):
    battle = owner.play(owner.battle(), "start_turn")
    response = owner.command(battle, "reload", weapon="a1s2p2w1")
    assert refusal(response) == (409, "not-empty")
    assert response.json()["detail"] == "Cinder's Assault Rifle is not empty yet."
    assert owner.get(f"battles/{battle['id']}/").json() == battle


@pytest.mark.parametrize(
    ("command", "path", "nearest"),
    [
        ({"type": "atack"}, "/type", "attack"),
        ({"type": "reload", "wepon": "x"}, "/wepon", "weapon"),
        ({"type": "attack", **BREAKERS, "dice": {"effect": [1, 7]}}, "/dice/effect/1", None),
        ({"type": "attack", "weapons": ["a1s2p1w1"]}, "/target", None),
        ({"type": "reload", "weapon": "a1s2p2w1", "spare": "incc"}, "/spare", "inc"),
    ],
)
def test_a_malformed_command_names_its_field(owner, command, path, nearest):
    response = owner.command(owner.battle(), **command)
    assert refusal(response) == (400, "malformed")
    assert (response.json()["path"], response.json().get("nearest")) == (path, nearest)


def test_expected_seq_refuses_a_stale_command(owner):
    battle = owner.play(owner.battle(), "start_turn", expected_seq=0)
    assert refusal(owner.command(battle, "end_turn", expected_seq=0)) == (409, "stale")


def test_the_preview_changes_nothing(owner):
    battle = owner.battle()
    preview = owner.make(f"battles/{battle['id']}/preview/", {"type": "attack", **BREAKERS})
    first = {"primate": "b1s3p2", "ammo": "hi-ex", "damage": 4, "defense": 2, "cover": False}
    assert preview["attack_score"] == 4
    assert first.items() <= preview["shots"][0].items()
    assert preview["casualties"][6] == pytest.approx((5 / 6) ** 6)
    assert owner.get(f"battles/{battle['id']}/").json() == battle


def test_the_log_tells_an_attack_and_an_undone_roll_stays_in_view(owner):
    battle = owner.play(owner.battle(), "start_turn")
    dice = {"effect": [4, 1, 1, 1, 5, 1], "wound": [3, 1, 1, 1, 1], "ammo": 6}
    owner.play(battle, "attack", **BREAKERS, dice=dice)
    assert owner.play(battle, "undo")["seq"] == 3
    attack, undo = read_log(owner, battle)[2:]
    assert attack["text"][:2] == [
        "Breakers fires at Ringtails, 6 shots at attack 4: 1 killed and 1 wounded.",
        "Lemur 1: killed (HI-EX effect 4, wound 3 + 4 − 2 = 5).",
    ]
    assert (attack["undone"], undo["text"]) == (
        True,
        [f"Red Fangs undoes entry 2: {attack['text'][0]}"],
    )


def test_redo_uses_the_recorded_dice(owner):
    battle = owner.play(owner.battle(), "start_turn")
    rolled = owner.play(battle, "attack", **BREAKERS)["state"]
    for _ in range(3):
        assert owner.play(battle, "undo")["state"] == battle["state"]
        assert owner.play(battle, "redo")["state"] == rolled


def test_undo_and_redo_walk_back_and_forth_until_a_new_command(owner):
    mission = armed_mission(owner)
    steps = [tokens(owner.play(mission, step)) for step in ("undo", "undo", "redo", "redo", "undo")]
    assert steps == [[[3], []], [[], []], [[3], []], [[3], [3]], [[3], []]]
    owner.play(mission, "activate", weapon="w1")
    assert refusal(owner.command(mission, "redo")) == (409, "nothing-to-redo")
    assert tokens(owner.play(mission, "redo", seq=2)) == [[2], [3]]


def test_undo_is_refused_if_a_later_command_would_come_out_differently(owner):
    mission = owner.play(armed_mission(owner), "activate", weapon="w1")
    assert refusal(owner.command(mission, "undo", seq=1)) == (409, "log-conflict")
    assert [entry["undone"] for entry in read_log(owner, mission)] == [False] * 4
    assert tokens(owner.play(mission, "undo", seq=2)) == [[2], []]


@pytest.mark.parametrize("seq", [None, 0, -1, 99, 2**70])
def test_the_set_up_cannot_be_undone(owner, seq):
    assert owner.command(owner.mission(), "undo", seq=seq).status_code in (400, 409)


def test_finishing_can_be_undone(owner):
    mission = owner.play(owner.mission(), "finish", won=True)
    assert (mission["status"], owner.play(mission, "undo")["status"]) == ("finished", "playing")


def test_a_retried_command_counts_once(owner):
    mission = armed_mission(owner)
    answers = [owner.command(mission, "activate", key="k", weapon="w1").json() for _ in range(3)]
    assert [tokens(answer) for answer in answers] == [[[2], [3]]] * 3
    other = owner.command(mission, "activate", key="k", weapon="w2")
    assert refusal(other) == (409, "idempotency-key-reused")


def test_taps_at_the_same_moment_all_count_and_tokens_stop_at_zero(at_once):
    owner = Person()
    mission = armed_mission(owner)
    taps = [lambda: owner.command(mission, "activate", weapon="w1").status_code] * 5
    twins = [lambda: owner.command(mission, "activate", "twin", weapon="w2").status_code] * 3
    assert sorted(at_once(*taps, *twins)) == [200] * 6 + [409] * 2
    assert tokens(owner.get(f"battles/{mission['id']}/").json()) == [[0], [2]]


def test_a_tap_costs_as_many_queries_late_in_a_game_as_early(owner, django_assert_num_queries):
    mission = armed_mission(owner)
    for _ in range(2):
        with django_assert_num_queries(QUERIES_A_COMMAND + (connection.vendor == "postgresql")):
            owner.play(mission, "search", hero="h1", at_crate=True)
        for _ in range(30):
            owner.play(mission, "search", hero="h1", at_crate=True)


def test_a_refused_tap_stays_refused_when_it_is_retried(owner):
    mission = armed_mission(owner)
    for _ in range(3):
        owner.play(mission, "activate", weapon="w1")
    first = owner.command(mission, "activate", key="dry", weapon="w1")
    owner.play(mission, "search", hero="h1", at_crate=True)
    again = owner.command(mission, "activate", key="dry", weapon="w1")
    assert (refusal(again), again.content) == ((409, "no-ammo"), first.content)


def test_a_redo_cannot_slip_in_a_third_action(owner):
    battle = owner.play(owner.battle(), "start_turn")
    for type in ("move", "undo", "move", "move"):
        owner.play(battle, type, **({"squad": "a1s2"} if type == "move" else {}))
    assert refusal(owner.command(battle, "redo", seq=2)) == (409, "log-conflict")


def test_heroes_of_one_name_are_told_apart(owner):
    assert owner.mission("Ana", "Bo", "Ana")["title"] == "Ana, Bo and Ana 2"
