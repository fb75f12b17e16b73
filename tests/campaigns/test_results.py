import random

import pytest

from roster import transfer
from tests.campaigns.club import Club, fight, fighter
from tests.cast import Person, refusal


def test_a_tracked_battle_proposes_its_result_and_the_opponent_confirms_it(club):
    ana, bo, battle = club.ana, club.bo, club.meet()
    own, flash, before = ana.units(ana.fangs), bo.units(bo.fangs)["Flash"]["id"], ana.balance
    tracker = fight(club, battle)
    proposed = ana.read(f"battles/{battle}/")
    assert proposed["result"] == {
        "winner": "first",
        "first": {
            "losses": [{"unit": own["Cinder"]["id"], "killed": True}],
            "spares": [{"unit": own["Smudge"]["id"], "ammo": "gas-grenade"}],
        },
        "second": {"losses": [{"unit": flash, "injuries": ["bad-eye"]}], "spares": []},
    }
    assert (proposed["purses"], ana.balance) == ({ana.id: 40, bo.id: 15}, before)
    assert bo.refused("confirm_result", battle=battle) == (403, "forbidden")

    ana.order("confirm_result", battle=battle, version=proposed["version"])
    after = ana.units(ana.fangs)
    assert own.keys() - after.keys() == {"Cinder"}
    assert after["Smudge"]["weapons"][0]["spares"] == ["incendiary-grenade"]
    assert (ana.balance, bo.balance) == (before + 40, before + 15)
    assert [fallen["name"] for fallen in ana.listed("service/?died=true")] == ["Cinder"]
    assert [row["injuries"] for row in ana.listed(f"service/?primate={flash}")] == [["bad-eye"]]
    assert refusal(bo.command(tracker, "undo")) == (409, "sealed")
    assert refusal(ana.tries_edit(ana.fangs, "undo")) == (409, "nothing-to-undo")


def test_an_injury_counts_in_the_next_battle_which_a_short_troop_still_fights(league):
    first = league.pair()
    fit = fighter(fight(league, first), "b", "Flash")
    league.ana.order("confirm_result", battle=first)
    assert not league.ana.roster(league.ana.fangs)["legal"]
    second = league.track(league.pair())
    assert fighter(second, "b", "Flash")["accuracy"] == fit["accuracy"] - 1
    assert league.ana.play(second, "start_turn", platoon="a1")["state"]["active"] == "a1"


def test_a_result_that_changed_since_it_was_read_is_not_confirmed(club):
    tracker = fight(club, battle := club.meet())
    read = club.ana.read(f"battles/{battle}/")["version"]
    club.bo.play(tracker, "set_injuries", unit=fighter(tracker, "b", "Flash")["id"], injuries=[])
    assert club.ana.refused("confirm_result", battle=battle, version=read) == (409, "stale")


def test_whoever_changed_the_battle_last_cannot_confirm_it(club):
    ana, tracker = club.ana, club.track(battle := club.meet())
    ana.play(tracker, "start_turn", platoon="a1")
    ana.play(
        tracker,
        "set_condition",
        unit=(unit := fighter(tracker, "a", "Flash")["id"]),
        condition="wia",
    )
    club.bo.play(tracker, "concede", side="b")
    ana.play(tracker, "set_injuries", unit=unit, injuries=[])
    assert ana.refused("confirm_result", battle=battle) == (403, "forbidden")
    assert club.bo.tries("confirm_result", battle=battle).status_code == 200


def test_only_names_change_while_a_troop_fights(club):
    ana = club.ana
    club.track(club.meet())
    cinder = ana.units(ana.fangs)["Cinder"]["id"]
    assert refusal(ana.tries_edit(ana.fangs, "remove", target=cinder)) == (409, "in-battle")
    assert ana.tries_edit(ana.fangs, "rename", target=cinder, name="Ember").status_code == 200


def test_confirming_twice_at_once_pays_once(at_once):
    club = Club().start()
    battle, before = club.meet(), club.ana.balance
    fight(club, battle)
    confirmers = (club.ana, club.ana, club.olga, club.olga)
    answers = at_once(*(lambda p=p: p.tries("confirm_result", battle=battle) for p in confirmers))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert club.ana.balance == before + 40
    assert len(club.ana.listed("ledger/?kind=purse")) == 2


def test_a_retried_order_answers_as_the_first_did(club):
    correction = {"member": club.ana.id, "amount": 3, "reason": "A lost die"}
    first, again = (club.olga.tries("correct", key="k", **correction).json() for _ in range(2))
    assert first == again
    assert len(club.ana.listed("ledger/?kind=correction")) == 1


def test_reversing_gives_everything_back_and_it_can_be_confirmed_anew(club):
    ana, olga, battle = club.ana, club.olga, club.meet()
    tracker = fight(club, battle)

    def everything():
        return (
            olga.campaign,
            ana.squads(ana.fangs),
            olga.read(f"troops/{club.bo.fangs}/")["injuries"],
        )

    before = everything()
    ana.order("confirm_result", battle=battle)
    confirmed = everything()
    assert ana.refused("reverse_result", battle=battle) == (403, "forbidden")
    olga.order("reverse_result", battle=battle)
    assert everything() == before != confirmed
    assert olga.refused("reverse_result", battle=battle) == (409, "battle-playing")
    for step in ("undo", "redo"):
        club.bo.play(tracker, step)
    olga.order("confirm_result", battle=battle)
    assert everything() == confirmed


def test_a_result_under_a_later_battle_is_not_reversed(league):
    league.ana.report(first := league.pair())
    league.bo.order("confirm_result", battle=first)
    league.pair()
    assert league.olga.refused("reverse_result", battle=first) == (409, "later-battle")


def test_a_counter_report_needs_the_first_reporters_word(league):
    ana, bo, battle = league.ana, league.bo, league.pair()
    ana.report(battle, "first")
    bo.report(battle, "second")
    assert bo.refused("confirm_result", battle=battle) == (403, "forbidden")
    assert "victory for Bo's Red Fangs" in ana.order("confirm_result", battle=battle)["done"]


def test_a_veteran_is_not_traded_in_for_a_fit_one(league):
    ana = league.ana
    ana.report(battle := league.pair())
    league.bo.order("confirm_result", battle=battle)
    cinder, before = ana.units(ana.fangs)["Cinder"]["id"], ana.balance
    swap = ana.tries_edit(ana.fangs, "set_species", target=cinder, species="lemur")
    assert refusal(swap) == (409, "veteran")
    ana.tries_edit(ana.fangs, "remove", target=cinder)
    assert ana.balance - before == 8 + 7, "its HI-EX and its spare INC, and no more"


@pytest.mark.parametrize(("won", "purse"), [(True, 20), (False, 0)])
def test_an_elite_mission_is_a_team_result(club, won, purse):
    ana, bo, before = club.ana, club.bo, club.ana.balance
    ana.order("log_mission", team=[ana.id, bo.id], won=won)
    mission = ana.newest_battle()
    assert ana.refused("confirm_result", battle=mission) == (403, "forbidden")
    bo.order("confirm_result", battle=mission)
    assert (ana.balance, bo.balance, bo.standing["missions"]) == (before + purse,) * 2 + (won,)
    club.olga.order("reverse_result", battle=mission)
    assert (ana.balance, bo.standing["missions"]) == (before, 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.thorough
def test_whatever_is_tried_the_ledger_sums_to_the_balance(club, seed):
    pick, olga, players = random.Random(seed).choice, club.olga, (club.ana, club.bo)
    club.meet()
    statuses, near = [], range(3)
    for _ in range(60):
        player, battle = pick(players), olga.newest_battle()
        troop = pick([player.fangs, player.guard])
        unit = pick(list(player.units(troop).values()))["id"]
        toll = {"losses": [{"unit": unit, "killed": True}]}
        tolls = {"first": {}, "second": {}, "winner": pick(["first", "second", None])}
        if troop in (sides := olga.read(f"battles/{battle}/")["troops"]):
            tolls[("first", "second")[sides.index(troop)]] = toll
        act, arguments, fields = pick([
            (player.tries_edit, (troop, "add_spare"), {"target": unit, "ammo": "ap"}),
            (player.tries_edit, (troop, pick(["undo", "redo"])), {}),
            (player.tries, ("move_troop",), {"troop": troop, "to": [pick(near), pick(near)]}),
            (player.tries, ("report_result",), {"battle": battle, "result": tolls}),
            (olga.tries, ("confirm_result",), {"battle": battle}),
            (olga.tries, ("reverse_result",), {"battle": battle}),
            (olga.tries, ("next_turn",), {"confirm": True}),
            (olga.tries, ("correct",), {"member": player.id, "amount": -0.1, "reason": "Dues"}),
        ])  # fmt: skip
        statuses.append(act(*arguments, **fields).status_code)
    assert statuses.count(200) > 20
    for player in players:
        entries = player.listed(f"ledger/?member={player.id}")
        assert sum(entry["amount"] for entry in entries) == pytest.approx(player.balance)


def test_a_result_confirmed_anew_is_about_the_lists_that_fought(club):
    ana, olga, battle = club.ana, club.olga, club.meet()
    fight(club, battle)
    proposed = ana.read(f"battles/{battle}/")["result"]
    ana.order("confirm_result", battle=battle)
    units, breakers = ana.units(ana.fangs), ana.squads(ana.fangs)["Breakers"]["id"]
    for type, fields in (
        ("set_weapon", {"target": units["Major Thorn"]["id"], "slot": 1, "weapon": "pistol"}),
        ("add_spare", {"target": units["Flash"]["id"], "ammo": "ap"}),
        ("add_primates", {"target": breakers}),
        ("remove", {"target": units["Smudge"]["id"]}),
    ):
        assert ana.tries_edit(ana.fangs, type, **fields).status_code == 200
    before = ana.squads(ana.fangs), len(ana.listed("service/"))
    olga.order("reverse_result", battle=battle)
    assert ana.read(f"battles/{battle}/")["result"] == proposed
    olga.order("confirm_result", battle=battle)
    assert (ana.squads(ana.fangs), len(ana.listed("service/"))) == before


def test_the_dead_of_a_game_at_the_table_cannot_be_sold_before_the_report(club):
    ana = club.ana
    club.bo.order("start_battle", battle=club.meet(), tracker=False)
    cinder = ana.units(ana.fangs)["Cinder"]["id"]
    assert refusal(ana.tries_edit(ana.fangs, "remove", target=cinder)) == (409, "in-battle")


@pytest.mark.parametrize("deletes", [False, True])
def test_leaving_does_not_erase_a_reported_defeat(club, deletes):
    ana, bo = club.ana, club.bo
    ana.report(battle := club.meet())
    bo.post("me/delete/", {"confirm": True}) if deletes else bo.order("drop_out", confirm=True)
    club.olga.order("confirm_result", battle=battle)
    assert (ana.standing["points"], ana.holder("B1")) == (3, ana.id)


def test_the_fallen_who_come_back_are_no_recruits(db):
    club = Club(map=(0, 0), recruits=1).start()
    ana, olga, battle = club.ana, club.olga, club.pair()
    ana.report(
        battle, first={"losses": [{"unit": ana.units(ana.fangs)["Cinder"]["id"], "killed": True}]}
    )
    olga.order("confirm_result", battle=battle)
    olga.order("next_turn")
    for order in ("reverse_result", "call_off"):
        olga.order(order, battle=battle, confirm=True)
    breakers = ana.squads(ana.fangs)["Breakers"]["id"]
    assert ana.tries_edit(ana.fangs, "add_primates", target=breakers).status_code == 200


def test_a_phone_that_shares_a_players_seat_proposes_for_that_player(club):
    tracker, phone = club.track(battle := club.meet()), Person()
    phone.make("battles/join/", {"code": tracker["seats"][0]["code"]})
    phone.play(tracker, "finish", winner="a")
    assert club.ana.refused("confirm_result", battle=battle) == (403, "forbidden")
    club.bo.order("confirm_result", battle=battle)


def test_a_spare_is_paid_for_once_even_if_its_holder_has_left(club):
    ana, olga = club.ana, club.olga
    fight(club, battle := club.meet())
    olga.order("confirm_result", battle=battle)
    ana.tries_edit(ana.fangs, "remove", target=ana.units(ana.fangs)["Smudge"]["id"])
    before = ana.balance
    for _ in range(2):
        olga.order("reverse_result", battle=battle)
        assert ana.balance == before - 40 + 1
        olga.order("confirm_result", battle=battle)
        assert ana.balance == before


def test_one_more_and_one_fewer_keeps_the_veterans_and_the_scrap(club):
    ana = club.ana
    ana.report(battle := club.meet())
    club.bo.order("confirm_result", battle=battle)
    before = ana.squads(ana.fangs)["Spotters"], ana.balance
    for edit in ("copy", "shrink"):
        assert (
            ana.tries_edit(ana.fangs, edit, target=before[0]["primates"][1]["id"]).status_code
            == 200
        )
    assert (ana.squads(ana.fangs)["Spotters"], ana.balance) == before


def test_an_injury_shows_in_the_builder_and_counts_on_paper(club):
    ana = club.ana
    hurt, fit = (p["id"] for p in ana.squads(ana.fangs)["Spotters"]["primates"][2:4])
    ana.report(battle := club.meet(), first={"losses": [{"unit": hurt, "injuries": ["bad-eye"]}]})
    club.bo.order("confirm_result", battle=battle)
    page = ana.roster(ana.fangs)["page"]
    assert f"{page}?open={hurt}" in ana.browser.get(f"{ana.page}troops/{ana.fangs}/").text
    assert "Injuries: Bad eye." in ana.browser.get(f"{page}?open={hurt}").text
    assert "Bad eye" not in ana.browser.get(f"{page}?open={fit}").text
    cards = ana.browser.get(f"{page}print/").context["printout"].cards
    lines = {fighter.title: fighter for card in cards for fighter in card.fighters}
    worse, better = (lines[f"Capuchin {n}"].arms[0].profile.accuracy for n in (2, 3))
    assert worse == better - 1
    assert "1 injured" in ana.browser.get(page).text
    assert (lines["Capuchin 2"].kit, lines["Capuchin 3"].kit) == (["Bad eye"], [])
    for extension in ("txt", "csv"):
        export = ana.get(f"troops/{ana.roster(ana.fangs)['id']}/export/{extension}").content
        again = transfer.read(export)
        assert (export.count(b"Bad eye"), len(again.troop.primates)) == (1, 20)
        assert "passed over its injuries" in again.notices[0]
