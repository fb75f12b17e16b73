"""A dear order is planned with no lock, and must heed whatever lands before it is written."""

import pytest

from campaigns import writer
from tests.campaigns.club import fight, fighter


@pytest.fixture
def meanwhile(monkeypatch):
    def arrange(change):
        plan = writer.plan

        def overtaken(*order):
            monkeypatch.setattr(writer, "plan", plan)
            write = plan(*order)
            change()
            return write

        monkeypatch.setattr(writer, "plan", overtaken)

    return arrange


def dismiss(player, name):
    unit = player.units(player.fangs)[name]["id"]
    assert player.tries_edit(player.fangs, "remove", target=unit).status_code == 200


def test_a_result_confirmed_twice_at_once_pays_once(league, meanwhile):
    league.ana.report(battle := league.pair())
    before = league.ana.balance
    meanwhile(lambda: league.olga.order("confirm_result", battle=battle))
    assert league.bo.refused("confirm_result", battle=battle) == (409, "battle-confirmed")
    assert league.ana.balance == before + 40


def test_a_battle_starts_with_the_lists_as_they_last_stood(league, meanwhile):
    battle = league.pair()
    meanwhile(lambda: dismiss(league.bo, "Cinder"))
    tracker = league.track(battle)
    assert fighter(tracker, "a", "Cinder")
    with pytest.raises(StopIteration):
        fighter(tracker, "b", "Cinder")


def test_a_battle_does_not_start_against_a_player_who_has_left(league, meanwhile):
    battle = league.pair()
    meanwhile(lambda: league.bo.make("me/delete/", {"confirm": True}))
    assert league.ana.refused("start_battle", battle=battle) == (409, "battle-cancelled")


def test_a_result_is_not_confirmed_once_its_battle_has_changed(league, meanwhile):
    tracker = fight(league, battle := league.pair())
    meanwhile(lambda: league.bo.play(tracker, "undo"))
    assert league.ana.refused("confirm_result", battle=battle) == (409, "no-result")


def test_a_reversal_keeps_an_edit(league, meanwhile):
    fight(league, battle := league.pair())
    league.ana.order("confirm_result", battle=battle)
    meanwhile(lambda: dismiss(league.ana, "Flash"))
    league.olga.order("reverse_result", battle=battle)
    units = league.ana.units(league.ana.fangs)
    assert ("Cinder" in units, "Flash" in units) == (True, False)


def test_a_battle_that_was_called_off_stays_off(league, meanwhile):
    battle = league.pair()
    meanwhile(lambda: league.olga.order("call_off", battle=battle, confirm=True))
    assert league.ana.refused("start_battle", battle=battle) == (409, "battle-cancelled")
