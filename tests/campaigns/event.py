"""A tournament over the API, in its players' verbs."""

from tests.campaigns.club import Player


class Event:
    """Olga runs it and does not play. Those in `joining` have a device, and the rest none."""

    def __init__(self, joining=("Ana", "Bo"), walking_in=("Cy", "Di"), **fields):
        self.olga = Player("Olga")
        body = {"name": "Friday Open", "player": "Olga", "kind": "tournament"}
        self.olga.enter(self.olga.make("campaigns/", body | {"rules": {"total": 400}} | fields))
        self.players = [Player(name).join(self.olga) for name in joining]
        if walking_in:
            self.olga.order("enter", names=walking_in)

    def with_lists(self):
        for player, troop in zip(self.players, ("red-fangs", "canopy-guard"), strict=False):
            player.order("enroll", troop=troop)
        return self

    def next_round(self):
        self.olga.order("next_turn", confirm=True)
        return self

    def members(self):
        return {member["name"]: member for member in self.olga.campaign["members"]}

    def tables(self):
        games = self.olga.listed(f"battles/?turn={self.olga.campaign['turn']}")
        return sorted((g for g in games if g["status"] != "cancelled"), key=lambda g: g["table"])

    def table_of(self, name):
        return next(game for game in self.tables() if name in game["players"])

    def play_round(self):
        """The name that comes first in the alphabet wins."""
        for game in self.tables():
            winner = min(zip(game["players"], game["members"], strict=True))[1]
            self.olga.order("score", battle=game["id"], winner=winner)
        return self
