import re

from tests.campaigns.club import Club, Player, fighter
from tests.campaigns.event import Event
from tests.campaigns.test_sizes import queries


def waiting(person):
    return person.get("me/waiting/").json()["results"]


def kinds(*people):
    return [" ".join(item["kind"] for item in waiting(person)) for person in people]


def test_a_turn_and_a_morale_test_wait_for_their_players(owner, member):
    owner.battle()
    owner.mission()
    battle = owner.battle(keep=True)
    member.make("battles/join/", {"code": battle["code"], "seat": "b", "name": "Bo"})
    (turn,) = waiting(owner)
    assert (turn["kind"], turn["title"], turn["page"]) == (
        "turn",
        "Your turn against Bo",
        battle["page"],
    )
    owner.play(battle, "start_turn", platoon="a1")
    outcomes = {f"b1s3p{number}": "kia" for number in (1, 2, 3, 4)}
    owner.play(
        battle,
        "record_attack",
        weapons=["a1s2p1w1"],
        target="b1s3",
        outcomes=outcomes,
        confirm=True,
    )
    assert kinds(owner, member) == ["turn", "morale"]
    member.play(battle, "morale", squad="b1s3")
    owner.play(battle, "end_turn")
    assert kinds(owner, member) == ["", "turn"]
    member.patch(f"battles/{battle['id']}/", archived=True)
    assert kinds(member) == [""]


def test_each_step_of_a_campaign_waits_for_someone(db):
    club = Club(approval=True)
    olga, ana, bo = club.olga, club.ana, club.bo
    cy = Player("Cy").join(olga)
    assert kinds(olga, ana, cy) == [" ".join(["approve"] * 4), "place", "enroll"]
    cy.order("drop_out", confirm=True)
    for troop in (ana.fangs, ana.guard, bo.fangs, bo.guard):
        olga.order("approve", troop=troop)
    club.start()
    assert kinds(olga, ana, bo, cy) == ["", "move", "move", ""]
    battle = club.meet()
    ana.order("done")
    assert kinds(ana, bo) == ["battle", "battle move"]
    assert waiting(bo)[0]["title"] == "Fight Ana for B1"
    bo.order("move_troop", troop=bo.guard, to=[3, 2])
    ana.order("share_device", battle=battle)
    assert kinds(bo) == ["one_device"]
    bo.order("share_device", battle=battle, agreed=False)
    tracker = club.track(battle)
    assert kinds(ana, bo) == ["turn", ""]
    bo.play(tracker, "set_condition", unit=fighter(tracker, "b", "Flash")["id"], condition="wia")
    bo.play(tracker, "concede", side="b")
    assert kinds(ana, bo) == ["", "injuries"]
    bo.play(tracker, "roll_injuries", side="b", pile="ordinary")
    assert kinds(olga, ana, bo) == ["", "confirm", ""]
    ana.order("confirm_result", battle=battle)
    assert kinds(olga, ana, bo) == ["", "", "move"]
    bo.order("done")
    assert kinds(olga, bo) == ["next_turn", ""]
    olga.order("next_turn")
    olga.order("finish")
    assert kinds(olga, ana, bo) == ["", "", ""]


def test_an_organizer_confirms_what_no_player_can(db):
    event = Event(joining=["Ana"], walking_in=["Cy"])
    (ana,) = event.players
    assert kinds(ana) == ["enroll"]
    battle = event.next_round().table_of("Ana")["id"]
    assert waiting(ana)[0]["title"] == "Play Cy at table 1"
    ana.order("score", battle=battle, winner=ana.id)
    assert kinds(ana, event.olga) == ["", "confirm"]
    event.olga.order("confirm_result", battle=battle)
    assert waiting(event.olga)[0]["title"] == "Every table has finished. Name the champion"


def test_every_page_counts_it_and_the_home_page_lists_it(db):
    club = Club().start()
    club.meet()
    for page in ("/", "/rules/", club.bo.page):
        text = club.bo.browser.get(page).text
        assert "<title>(2) " in text
        assert re.search(r'data-count="2"[^>]*"><b>2</b>', text)
    assert "Fight Ana for B1" in club.bo.browser.get("/").text
    assert "<title>(" not in club.olga.browser.get("/").text


def test_its_queries_do_not_grow_with_a_players_campaigns(db):
    one, two = (Club().start() for _ in range(2))
    one.meet()
    two.meet()
    before = queries(lambda: waiting(one.bo))
    one.bo.join(two.olga)
    assert (kinds(one.bo), queries(lambda: waiting(one.bo))) == (["enroll battle move"], before)
