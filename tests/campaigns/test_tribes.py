import pytest

from tests.campaigns.club import Club, Player
from tests.cast import refusal
from tests.rulebooks.club import club_file, upload


def test_a_tribe_is_bought_within_its_total(mustering):
    ana = mustering.ana
    costs = [ana.roster(troop)["cost"] for troop in (ana.fangs, ana.guard)]
    assert ana.balance == 800 - sum(costs)
    assert ana.refused("enroll", troop="red-fangs") == (409, "treasury-short")
    assert (len(ana.standing["troops"]), ana.balance) == (2, 800 - sum(costs))


def test_one_troop_is_no_tribe(club):
    cy = Player("Cy").join(club.olga)
    cy.order("enroll", troop="red-fangs")
    (troop,) = cy.standing["troops"]
    assert cy.refused("place_troop", troop=troop["id"], at=[2, 2]) == (409, "tribe-too-small")


def test_an_edit_is_paid_from_the_treasury_and_its_undo_is_refunded(club):
    ana, before = club.ana, club.ana.balance
    cinder = ana.units(ana.fangs)["Cinder"]["id"]
    edited = ana.tries_edit(ana.fangs, "add_spare", target=cinder, ammo="ap").json()
    assert ana.balance == before - 5 == edited["budget"] - edited["cost"]
    other = ana.roster(ana.guard)
    assert other["budget"] - other["cost"] == before - 5
    assert ana.tries_edit(ana.fangs, "undo").status_code == 200
    assert ana.balance == before


def test_what_the_treasury_cannot_pay_is_refused_and_changes_nothing(club):
    ana, before = club.ana, club.ana.roster(club.ana.fangs)
    squad = ana.squads(ana.fangs)["Breakers"]["id"]
    response = ana.tries_edit(ana.fangs, "add_primates", target=squad, species="gorilla", count=40)
    assert refusal(response) == (409, "treasury-short")
    assert ana.roster(ana.fangs) == before


def test_two_troops_cannot_spend_the_same_scrap(at_once):
    club = Club()
    ana = club.ana
    club.olga.order("correct", member=ana.id, amount=7 - ana.balance, reason="Taxes")

    def buy(troop, name):
        id, target = ana.roster(troop)["id"], ana.units(troop)[name]["id"]
        edit = {"type": "add_spare", "target": target, "ammo": "ap"}
        return lambda: ana.post(f"troops/{id}/edits/", edit).status_code

    assert sorted(at_once(buy(ana.fangs, "Cinder"), buy(ana.guard, "Sergeant Anvil"))) == [200, 409]
    assert ana.balance == 2


def test_the_campaign_sets_a_troops_budget(club):
    response = club.ana.tries_edit(club.ana.fangs, "set_budget", budget=9000)
    assert refusal(response) == (409, "in-campaign")


def test_recruits_are_limited_by_the_turn(db):
    club = Club(recruits=1).start()
    ana = club.ana
    recruit = {"target": ana.squads(ana.fangs)["Breakers"]["id"], "species": "lemur"}
    assert ana.tries_edit(ana.fangs, "add_primates", **recruit).status_code == 200
    assert refusal(ana.tries_edit(ana.fangs, "add_primates", **recruit)) == (409, "no-recruits")
    assert ana.refused("enroll", troop="red-fangs") == (409, "no-recruits")
    club.olga.order("next_turn")
    assert ana.tries_edit(ana.fangs, "add_primates", **recruit).status_code == 200


def test_a_list_is_approved_as_it_was_read_and_again_after_a_change(db):
    club = Club(approval=True).start()
    ana, olga = club.ana, club.olga
    assert ana.refused("move_troop", troop=ana.fangs, to=[1, 0]) == (409, "not-approved")
    battle = club.pair()
    read = olga.roster(ana.fangs)["revision"]
    cinder = ana.units(ana.fangs)["Cinder"]["id"]
    ana.tries_edit(ana.fangs, "set_ammo", target=cinder, ammo="ap")
    assert olga.refused("approve", troop=ana.fangs, revision=read) == (409, "stale")
    for troop in (ana.fangs, club.bo.fangs):
        olga.order("approve", troop=troop)
    ana.tries_edit(ana.fangs, "set_ammo", target=cinder, ammo="hp")
    assert ana.refused("start_battle", battle=battle) == (409, "not-approved")
    olga.order("approve", troop=ana.fangs)
    ana.tries_edit(ana.fangs, "rename", target=cinder, name="Ember")
    assert club.track(battle)["status"] == "playing"


def test_a_disbanded_troop_is_refunded_and_becomes_an_ordinary_list(club):
    ana, roster, before = club.ana, club.ana.roster(club.ana.guard), club.ana.balance
    assert ana.refused("disband", troop=ana.guard) == (409, "confirm-needed")
    ana.order("disband", troop=ana.guard, confirm=True)
    assert ana.edit(roster, "add_platoon")["budget"] == 800
    assert ana.balance == before + roster["cost"]


def test_a_late_joiner_is_paid_the_turns_that_they_missed(club):
    fresh = club.ana.balance
    for _ in range(2):
        club.olga.order("next_turn")
    assert Player("Cy").join(club.olga).muster().balance == fresh + 20


def test_a_dropout_frees_their_land_and_battles_and_can_come_back(club):
    bo, battle = club.bo, club.meet()
    assert club.ana.refused("drop_out", member=bo.id, confirm=True) == (403, "forbidden")
    bo.order("drop_out", confirm=True)
    assert bo.read(f"battles/{battle}/")["status"] == "cancelled"
    assert (bo.holder("D4"), bo.holder("B1")) == (None, club.ana.id)
    assert bo.refused("place_troop", troop=bo.fangs, at=[2, 2]) == (403, "forbidden")
    club.olga.order("reinstate", member=bo.id)
    bo.order("place_troop", troop=bo.fangs, at=[2, 2])
    assert bo.holder("C3") == bo.id


def test_a_campaign_keeps_an_organizer(mustering):
    olga = mustering.olga
    assert olga.refused("set_organizer", member=olga.id, organizer=False) == (409, "last-organizer")
    olga.order("set_organizer", member=mustering.ana.id)
    assert olga.order("set_organizer", member=olga.id, organizer=False)["invitation"] is None


def test_a_replaced_invitation_lets_no_one_in(mustering, stranger):
    old = mustering.olga.campaign["invitation"]
    mustering.olga.order("renew_links")
    assert refusal(stranger.post("campaigns/join/", {"invitation": old})) == (404, "not-found")


def test_two_members_never_share_a_name(mustering):
    assert Player("ana").join(mustering.olga).standing["name"] == "ana 2"


@pytest.mark.parametrize(
    "fields", [{"amount": 5}, {"amount": 5, "reason": " "}, {"amount": 0, "reason": "x"}]
)
def test_a_correction_needs_an_amount_and_a_reason(club, fields):
    assert club.olga.refused("correct", member=club.ana.id, **fields) == (400, "malformed")


def test_a_finished_campaign_takes_no_more_until_it_is_opened(club):
    ana = club.ana
    club.olga.order("finish")
    assert ana.refused("move_troop", troop=ana.fangs, to=[1, 0]) == (409, "finished")
    assert refusal(ana.tries_edit(ana.fangs, "add_platoon")) == (409, "in-campaign")
    assert club.olga.order("finish", finished=False)["status"] == "running"


def test_enrolling_says_what_the_campaigns_rulebook_changes(db):
    olga = Player("Olga")
    version = upload(olga, club_file([("species", "gorilla")])).json()["id"]
    olga.enter(olga.make("campaigns/", {"name": "Banana War", "rulebook": version}))
    warning = olga.tries("enroll", troop="red-fangs").json()
    assert (warning["code"], "Gorilla" in warning["detail"]) == ("confirm-needed", True)
    olga.order("enroll", troop="red-fangs", confirm=True)
    assert f"costs {800 - olga.balance} scrap" in warning["detail"]


def test_the_advisor_can_be_aimed_at_a_rival(club):
    own, rivals = (player.roster(player.fangs)["id"] for player in (club.ana, club.bo))
    assert club.ana.make(f"troops/{own}/advice/", {"enemy": rivals})["proposals"]
