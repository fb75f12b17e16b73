"""The result that a campaign's battle is waiting to have confirmed."""

import msgspec
from msgspec import Struct

from battles.models import Battle
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.state import SIDES
from campaigns.models import Fixture, Member
from campaigns.rules.differences import differences
from campaigns.rules.names import names_in
from campaigns.rules.results import Result, result_of


class Proposal(Struct):
    """`version` changes whenever it does. A mission has no `result` but its `winner`."""

    result: Result | None
    proposer: Member | None
    version: str


def awaits_confirmation(fixture: Fixture, battle: Battle | None) -> bool:
    """A tracked battle does once it has ended and its wounded have rolled, if their wounds last."""
    if fixture.status != "playing" or battle is None:
        return fixture.status == "reported"
    return battle.status == "finished" and bool(fixture.table or not battle.progress.duties)


def proposal_for(fixture: Fixture, battle: Battle | None) -> Proposal | None:
    if fixture.status in ("reported", "confirmed"):
        result = msgspec.convert(fixture.result, Result | None)
        return Proposal(result, fixture.reporter, f"r{fixture.reports}")
    if battle is None or not awaits_confirmation(fixture, battle):
        return None
    return Proposal(tracked_result(fixture, battle), proposer_of(fixture, battle), f"b{battle.seq}")


def proposer_of(fixture: Fixture, battle: Battle | None) -> Member | None:
    """Of a tracked result, whoever changed it last: no one confirms what only they have seen."""
    if fixture.status != "playing" or battle is None:
        return fixture.reporter
    author, seat = battle.entries.values_list("author", "seat").get(seq=battle.seq)
    # A phone that joined by a player's seat code is another user, who speaks for that player.
    seated = dict(zip(SIDES, fixture.players, strict=True)).get(seat)
    return next(
        (member for member in fixture.players if author and member.user_id == author), seated
    )


def confirmers(fixture: Fixture, proposer: Member | None) -> list[Member]:
    """Besides the organizers."""
    return [member for member in fixture.players if member != proposer]


def tracked_result(fixture: Fixture, battle: Battle) -> Result:
    """So far, if it has yet to end."""
    return result_of(MONKEYS.own(battle.read_state()), fixture.fought)


def against_the_tracker(fixture: Fixture, report: Result) -> list[str]:
    """Each way in which a report differs from its battle's log."""
    if (battle := fixture.battle) is None:
        return []
    tracked, book, found = tracked_result(fixture, battle), battle.book, []
    names: dict[str, str] = {}
    if battle.status == "finished" and tracked.winner != report.winner:
        winner = fixture.players[tracked.winner == "second"]
        found.append(f"In the tracker, {f'{winner} won' if tracked.winner else 'it is a draw'}.")
    if fixture.table:
        return found
    for side, troop in zip(fixture.sides, fixture.fought, strict=True):
        known = names_in(troop, side.kept_names, book)
        names |= {u.id: f"{known[u.id]} of {s.name}" for s in troop.squads for u in s.units}
    return [*found, *differences(report, tracked, names, book)]
