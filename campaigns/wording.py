"""A campaign's own facts in a player's words."""

from campaigns.models import Campaign
from core.words import counted, listed

TIE_BREAKS = {
    "opponents": "Ahead on opponents' points",
    "head-to-head": "Ahead on head to head",
    "their-opponents": "Ahead on opponents' opponents",
}


def ending_of(campaign: Campaign) -> str:
    """It completes “It ends …”, and is blank with no goal."""
    goal, ways = campaign.goal, []
    if goal.last_turn:
        ways.append(f"after {'round' if campaign.is_tournament else 'turn'} {goal.last_turn}")
    if goal.points:
        ways.append(f"once a tribe has {counted(goal.points, 'point')}")
    if goal.hexes:
        ways.append(f"once a tribe holds {goal.hexes} hex{'es' * (goal.hexes > 1)}")
    return listed(ways, "or")


def stage_of(campaign: Campaign) -> str:
    if campaign.status != "running":
        return (
            "Finished"
            if campaign.is_finished
            else "Signing up"
            if campaign.is_tournament
            else "Mustering"
        )
    last = campaign.goal.last_turn
    return campaign.turn_name.capitalize() + f" of {last}" * bool(last and last >= campaign.turn)
