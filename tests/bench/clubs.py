"""A campaign's pages, early and late."""

import statistics
from functools import partial

from tests.bench.client import Client
from tests.bench.work import timed


class League:
    def __init__(self, port, members, organizer=None, **rules):
        self.players = [organizer or Client(port), *(Client(port) for _ in range(members - 1))]
        self.organizer = self.players[0]
        self.organizer.reconnect()
        made = self.organizer.api("campaigns/", {"name": "Fig War", "map": [0, 0], "rules": rules})
        self.route, self.page = f"campaigns/{made['id']}/", made["page"]
        for player in self.players:
            player.reconnect()
            player.api("campaigns/join/", {"invitation": made["invitation"]})
            for troop in ("red-fangs", "canopy-guard"):
                player.api(f"{self.route}orders/", {"type": "enroll", "troop": troop})
        self.organizer.reconnect()
        self.order("next_turn")

    def order(self, type, **fields):
        return self.organizer.api(f"{self.route}orders/", {"type": type, "confirm": True, **fields})

    def play_a_turn(self):
        """The same two troops meet, and one of each is wounded. Gives the pages that show it."""
        troops = [member["troops"][0] for member in self.order("next_turn")["members"]]
        self.order("pair", first=troops[0]["id"], second=troops[1]["id"])
        battle, result = self.organizer.api(f"{self.route}battles/")["results"][0], {}
        for side, troop in zip(("first", "second"), troops, strict=True):
            squads = self.organizer.api(f"troops/{troop['troop']}/")["platoons"][0]["squads"]
            primates = [primate for squad in squads for primate in squad["primates"]]
            hurt = {"unit": primates[battle["turn"] % len(primates)]["id"], "injuries": ["shaken"]}
            result[side] = {"losses": [hurt]}
        self.order("report_result", battle=battle["id"], result=result)
        self.order("confirm_result", battle=battle["id"])
        return battle["page"], troops[0]["page"]


def pages(port):
    """Timed turn about, in milliseconds."""
    young, old = League(port, 2), League(port, 2)
    early, late = young.play_a_turn(), [old.play_a_turn() for _ in range(17)][-1]
    young.organizer.reconnect()
    for name, *both in zip(
        ("A campaign's battle page", "Its troop page"), early, late, strict=True
    ):
        visits = list(map(partial, (young.organizer.page, old.organizer.page), both))
        runs = [list(map(timed, visits)) for _ in range(30)]
        yield name, *map(statistics.median, zip(*runs, strict=True))
