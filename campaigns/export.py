"""The standings as a spreadsheet."""

import csv
import io

from django.http import HttpResponse

from campaigns import answers
from campaigns.access import CampaignAccess
from campaigns.answers import CampaignDetail, MemberAnswer
from campaigns.models import Fixture
from core.transfers import attachment
from roster.formats.csv_export import as_text


def standings_file(access: CampaignAccess) -> HttpResponse:
    detail = answers.detail(access, with_keys=False)
    games = _games(access) if access.campaign.is_tournament else {}
    rows = [_row(detail, member, games) for member in detail.members if member.place]
    writer = csv.DictWriter(sheet := io.StringIO(), list(rows[0]) if rows else ["Place", "Player"])
    writer.writeheader()
    writer.writerows(rows)
    # Without the byte order mark, Excel reads the file in the local code page.
    return attachment(sheet.getvalue().encode("utf-8-sig"), "text/csv", detail.name, "csv")


def _row(
    detail: CampaignDetail, member: MemberAnswer, games: dict[tuple[str, int], str]
) -> dict[str, object]:
    row: dict[str, object] = {
        "Place": member.place,
        "Player": as_text(member.name),
        "Points": member.points,
        "Won": member.won,
        "Drawn": member.drawn,
        "Lost": member.lost,
        "Troops": as_text("; ".join(troop.name for troop in member.troops if troop.troop)),
        "Dropped out": "Yes" * member.dropped,
    }
    if detail.kind == "campaign":
        return row | {"Hexes": member.hexes, "Scrap": member.balance}
    row |= {"Opponents' points": member.opponents, "Opponents' opponents": member.their_opponents}
    for turn in range(1, detail.turn + 1):
        row[f"Round {turn}"] = games.get((member.id, turn), "Bye" * (turn in member.byes))
    return row


def _games(access: CampaignAccess) -> dict[tuple[str, int], str]:
    """By member and round."""
    return {
        (own.pk, game.turn): f"{_verb(game, side)} {rival}"
        for game in access.fixtures().filter(status="confirmed")
        for side, (own, rival) in (("first", game.players), ("second", game.players[::-1]))
    }


def _verb(game: Fixture, side: str) -> str:
    return "Drew with" if not game.winner else "Beat" if game.winner == side else "Lost to"
