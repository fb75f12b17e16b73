"""A campaign over the API, in its players' verbs."""

from tests.cast import Person, example, refusal


class Player(Person):
    def __init__(self, name):
        super().__init__()
        self.name = name

    def enter(self, campaign):
        self.id, self.path = campaign["you"], f"campaigns/{campaign['id']}/"
        self.page = campaign["page"]
        return campaign

    def join(self, organizer):
        invitation = organizer.campaign["invitation"]
        self.enter(self.make("campaigns/join/", {"invitation": invitation, "player": self.name}))
        return self

    def read(self, path=""):
        response = self.get(self.path + path)
        assert response.status_code == 200, response.content
        return response.json()

    def listed(self, path):
        page = self.read(path)
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"].partition("/api/v1/")[2]).json()
            rows += page["results"]
        return rows

    def order(self, type, **fields):
        return self.make(f"{self.path}orders/", {"type": type, **fields})

    def tries(self, type, key=None, **fields):
        return self.post(f"{self.path}orders/", {"type": type, **fields}, key)

    def refused(self, type, **fields):
        return refusal(self.tries(type, **fields))

    def muster(self):
        for key in ("red-fangs", "canopy-guard"):
            file = example(key)
            self.order(
                "enroll", troop=self.troop(file | {"name": f"{self.name}'s {file['name']}"})["id"]
            )
        self.fangs, self.guard = (troop["id"] for troop in self.standing["troops"])
        return self

    @property
    def campaign(self):
        return self.read()

    @property
    def standing(self):
        return next(member for member in self.campaign["members"] if member["id"] == self.id)

    @property
    def balance(self):
        return self.standing["balance"]

    def at(self, troop):
        return next(
            t["at"] for m in self.campaign["members"] for t in m["troops"] if t["id"] == troop
        )

    def holder(self, name):
        return next(hex["holder"] for hex in self.campaign["hexes"] if hex["name"] == name)

    def roster(self, troop):
        return self.read(f"troops/{troop}/")["troop"]

    def squads(self, troop):
        return {s["name"]: s for p in self.roster(troop)["platoons"] for s in p["squads"]}

    def units(self, troop):
        squads = self.squads(troop).values()
        return {u["name"]: u for s in squads for u in s["primates"] + s["vehicles"] if u["name"]}

    def tries_edit(self, troop, type, **fields):
        return self.post(f"troops/{self.roster(troop)['id']}/edits/", {"type": type, **fields})

    def newest_battle(self):
        return self.read("battles/")["results"][0]["id"]

    def report(self, battle, winner="first", first=None, second=None):
        result = {"winner": winner, "first": first or {}, "second": second or {}}
        return self.order("report_result", battle=battle, result=result)


class Club:
    """Olga organizes and does not play. Ana and Bo have a tribe each."""

    def __init__(self, map=(4, 4), **rules):
        self.olga = Player("Olga")
        body = {"name": "Banana War", "player": "Olga", "map": map, "rules": rules}
        self.olga.enter(self.olga.make("campaigns/", body))
        self.ana, self.bo = (Player(name).join(self.olga).muster() for name in ("Ana", "Bo"))

    def start(self):
        """On a map, Ana stands on A1 and A2 and Bo on B1 and D4."""
        if self.olga.campaign["hexes"]:
            for player, places in ((self.ana, ([0, 0], [0, 1])), (self.bo, ([1, 0], [3, 3]))):
                for troop, at in zip((player.fangs, player.guard), places, strict=True):
                    player.order("place_troop", troop=troop, at=at)
        self.olga.order("next_turn")
        return self

    def meet(self):
        self.ana.order("move_troop", troop=self.ana.fangs, to=[1, 0])
        return self.ana.newest_battle()

    def pair(self):
        self.olga.order("pair", first=self.ana.fangs, second=self.bo.fangs)
        return self.olga.newest_battle()

    def track(self, battle):
        self.ana.order("start_battle", battle=battle)
        return self.ana.get(f"battles/{self.ana.read(f'battles/{battle}/')['tracker']}/").json()


def fighter(battle, side, name):
    squads = (s for p in battle["state"]["platoons"] if p["side"] == side for s in p["squads"])
    return next(u for s in squads for u in s["primates"] + s["vehicles"] if u["name"] == name)


def fight(club, battle):
    """Ana's Cinder dies and Smudge uses a spare. Bo's Flash is wounded, and Bo concedes."""
    ana, bo, tracker = club.ana, club.bo, club.track(battle)
    ana.play(tracker, "start_turn", platoon="a1")
    launcher = fighter(tracker, "a", "Smudge")["weapons"][0]["id"]
    ana.play(tracker, "mark_empty", weapon=launcher)
    ana.play(tracker, "reload", weapon=launcher, spare="gas-grenade")
    ana.play(tracker, "set_condition", unit=fighter(tracker, "a", "Cinder")["id"], condition="kia")
    bo.play(tracker, "set_condition", unit=fighter(tracker, "b", "Flash")["id"], condition="wia")
    bo.play(tracker, "concede", side="b")
    assert ana.refused("confirm_result", battle=battle) == (409, "no-result")
    bo.play(tracker, "roll_injuries", side="b", pile="ordinary", dice=[5])
    return tracker
