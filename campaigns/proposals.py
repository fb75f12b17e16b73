"""The result that a campaign's battle is waiting to have confirmed."""

import msgspec
from msgspec import Struct

from battles.models import Battle
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.state import SIDES
from campaigns.models import Fixture, Member
from campaigns.rules.results import Result, has_yet_to_roll, result_of


class Proposal(Struct):
    """`version` changes whenever it does. A mission has no `result` but its `winner`."""

    result: Result | None
    proposer: Member | None
    version: str


def proposal_for(fixture: Fixture, battle: Battle | None) -> Proposal | None:
    """A tracked battle's is read from its log, once it has ended and its wounded have rolled.

    Whoever changed it last proposes it, so no one confirms a change that only they have seen.
    """
    if fixture.status in ("reported", "confirmed"):
        result = msgspec.convert(fixture.result, Result | None)
        return Proposal(result, fixture.reporter, f"r{fixture.reports}")
    if fixture.status != "playing" or battle is None or battle.status != "finished":
        return None
    if has_yet_to_roll(state := MONKEYS.own(battle.read_state())):
        return None
    author, seat = battle.entries.values_list("author", "seat").get(seq=battle.seq)
    # A phone that joined by a player's seat code is another user, who speaks for that player.
    seated = dict(zip(SIDES, fixture.players, strict=True)).get(seat)
    proposer = next((member for member in fixture.players if member.user_id == author), seated)
    return Proposal(result_of(state, fixture.fought), proposer, f"b{battle.seq}")


def confirmers(fixture: Fixture, proposal: Proposal) -> list[Member]:
    """Besides the organizers."""
    return [member for member in fixture.players if member != proposal.proposer]
