"""Reports by hand, one device, and the names in them."""

import re

from msgspec.structs import replace

from campaigns.rules.names import names_in, with_newcomers
from roster.rules.troop import Platoon, Primate, Squad, Troop
from tests.campaigns.club import fighter
from tests.cast import refusal
from tests.troops import BOOK


def troop_of(**squads):
    made = [
        Squad(n, n, "standard", [Primate(id, "baboon") for id in ids]) for n, ids in squads.items()
    ]
    return Troop("T", "", [Platoon("p", "P", made)])


def test_no_number_changes_hands():
    kept = with_newcomers({}, troop_of(Alpha="abc", Bravo="de", Lone="f"), BOOK)
    assert names_in(troop_of(Alpha="bxe", Bravo="", Lone="fy"), kept, BOOK) == {
        "b": "Baboon 2",
        "x": "Baboon 4",
        "e": "Baboon 2 from Bravo",
        "f": "Baboon",
        "y": "Baboon 2",
    }
    (alpha,) = (troop := troop_of(Alpha="bc")).squads
    alpha.primates = [replace(alpha.primates[0], name="Rex"), replace(alpha.primates[1], role="co")]
    assert names_in(troop, kept, BOOK) == {"b": "Rex", "c": "Baboon 3"}


def test_a_primate_keeps_its_name_when_a_squadmate_dies(league):
    def called(tracker):
        squads = (s for p in tracker["state"]["platoons"] for s in p["squads"])
        return {u["origin"]: u["name"] for s in squads for u in s["primates"]}

    ana, before = league.ana, called(league.track(battle := league.pair()))
    dead, hurt = (next(id for id in before if before[id].endswith(n)) for n in (" 1", " 2"))
    losses = [{"unit": dead, "killed": True}, {"unit": hurt, "injuries": ["bad-eye"]}]
    ana.report(battle, first={"losses": losses})
    league.bo.order("confirm_result", battle=battle)
    assert called(league.track(league.pair())) == {id: n for id, n in before.items() if id != dead}
    page = ana.browser.get(ana.standing["troops"][0]["page"]).text
    assert re.search(f"<b>{before[hurt]}</b>.{{0,90}}Bad eye", page)


def test_a_report_starts_from_the_tracker_and_says_where_it_differs(league):
    ana, tracker = league.ana, league.track(battle := league.pair())
    cinder, smudge = (fighter(tracker, "a", name) for name in ("Cinder", "Smudge"))
    ana.play(tracker, "set_condition", unit=cinder["id"], condition="kia")
    ana.play(tracker, "set_condition", unit=smudge["id"], condition="wia", pile="burning")
    page = f"{ana.page}battles/{battle}/"
    form = ana.browser.get(f"{page}?report=1").text
    assert re.findall(r'id="(killed|wounded)-(\w+)"[^>]* checked', form) == sorted(
        [("killed", cinder["origin"]), ("wounded", smudge["origin"])],
        key=lambda found: form.index(found[1]),
    )
    assert '"?burning" selected' in form

    wounded = {f"first.{smudge['origin']}": "wounded", f"injury.{smudge['origin']}": "?burning"}
    difference = "Cinder of Breakers is lost in the tracker, and unhurt here."
    asked = ana.browser.post(page, {"winner": "first", **wounded})
    assert (asked.status_code, difference in asked.text) == (409, True)
    ana.browser.post(page, {"winner": "first", f"first.{cinder['origin']}": "killed", **wounded})
    proposed = ana.read(f"battles/{battle}/")
    injuries = {
        loss["unit"]: loss.get("injuries") for loss in proposed["result"]["first"]["losses"]
    }
    assert (proposed["differences"], len(injuries[smudge["origin"]])) == ([], 2)

    assert ana.report(battle)["done"].endswith("It differs from the tracker.")
    assert difference in league.bo.browser.get(page).text


def test_a_withdrawn_report_leaves_the_battle_as_it_was(league):
    ana, bo, battle = league.ana, league.bo, league.pair()
    ana.report(battle)
    assert bo.refused("withdraw_result", battle=battle)[0] == 403
    ana.order("withdraw_result", battle=battle)
    assert bo.refused("confirm_result", battle=battle) == (409, "battle-offered")
    tracker = league.track(battle)
    ana.report(battle)
    ana.order("withdraw_result", battle=battle)
    bo.play(tracker, "concede", side="b")
    assert ana.read("battles/")["results"][0]["to_confirm"]
    assert "To confirm" in ana.browser.get(ana.page).text
    ana.order("confirm_result", battle=battle)
    league.olga.order("reverse_result", battle=battle)
    assert ana.read(f"battles/{battle}/")["status"] == "playing"


def test_a_result_is_reversed_though_a_player_has_left(club):
    ana, bo, olga, battle = club.ana, club.bo, club.olga, club.meet()
    before, cinder = ana.balance, ana.units(ana.fangs)["Cinder"]["id"]
    bo.report(battle, "second", first={"losses": [{"unit": cinder, "killed": True}]})
    ana.order("confirm_result", battle=battle)
    bo.make("me/delete/", {"confirm": True})
    olga.order("reverse_result", battle=battle)
    assert (ana.balance, "Cinder" in ana.units(ana.fangs), ana.holder("B1")) == (before, True, None)
    ana.report(battle)
    olga.order("confirm_result", battle=battle)
    assert ana.standing["won"] == 1


def test_one_device_plays_both_sides_only_while_both_agree(league):
    ana, bo, battle = league.ana, league.bo, league.pair()
    ana.order("share_device", battle=battle)
    tracker = league.track(battle)
    assert refusal(ana.command(tracker, "concede", side="b"))[0] == 403
    bo.order("share_device", battle=battle)
    bo.play(tracker, "start_turn", platoon="a1")
    bo.order("share_device", battle=battle, agreed=False)
    assert refusal(ana.command(tracker, "concede", side="b"))[0] == 403
    league.olga.order("share_device", battle=battle)
    ana.play(tracker, "concede", side="b")
    assert ana.refused("confirm_result", battle=battle)[0] == 403
    bo.order("confirm_result", battle=battle)


def test_a_battle_that_was_called_off_says_so_and_offers_nothing(league):
    tracker = league.track(battle := league.pair())
    assert "Start turn" in league.ana.browser.get(tracker["page"]).text
    league.olga.order("call_off", battle=battle, confirm=True)
    page = league.ana.browser.get(tracker["page"]).text
    assert ("was called off" in page, ">Live<" in page, "Start turn" in page) == (
        True,
        False,
        False,
    )
