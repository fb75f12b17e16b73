"""Troops of a given size, and battles that can go on for ever."""

import random
from itertools import count, product

from tests.cast import example
from tests.troops import file, gun, platoon, primate, squad

RIFLES, LOADS = ("assault-rifle", "smg", "shotgun"), ("ap", "hi-ex", "hp", "inc", "trc")
ARMOR = ([], ["helmet"], ["body-armor"])
_serials = count()


def motley(platoons):
    """Each platoon has 35 primates, no two equipped alike. No name is ever used twice."""

    def one(number):
        kits = list(product(RIFLES, LOADS, ARMOR))
        random.Random(number).shuffle(kits)
        members = [
            primate(
                "baboon",
                gun(rifle, load, *[load] * (not armor)),
                armor=armor,
                name=f"No. {next(_serials)}",
            )
            for rifle, load, armor in kits[:35]
        ]
        members[0]["role"], members[1]["role"] = "co", "xo"
        for index in range(2, 8):
            members[index] |= {"role": "specialist", "fireteam": index // 2}
        for index in (8, 17, 26):
            members[index]["role"] = "sergeant"
        standard = (squad(*members[start : start + 9]) for start in (8, 17, 26))
        return platoon(squad(*members[:8], kind="command"), *standard)

    return file(*map(one, range(platoons)), budget=2000 * platoons)


def examples(maker, platoons):
    files = (example(key) for key in ("red-fangs", "canopy-guard"))
    return [maker.api("troops/", f | {"platoons": f["platoons"] * platoons})["id"] for f in files]


def in_the_jungle(maker, platoons):
    """On a map, with the first turn started."""
    body = {"game": "monkeys", "troops": examples(maker, platoons), "battlefield": "jungle"}
    battle = maker.api("battles/", body | {"map": True})
    maker.api(f"battles/{battle['id']}/commands/", {"type": "start_turn", "platoon": "a1"})
    return battle


class Skirmish:
    """The example troops, times `platoons`. Each turn two squads attack, and some are pinned."""

    def __init__(self, maker, platoons=1):
        body = {"game": "monkeys", "troops": examples(maker, platoons), "visibility": "link"}
        self.battle = maker.api("battles/", body | {"scenario": "free"})
        self.route, self.page = f"battles/{self.battle['id']}/commands/", self.battle["page"]
        self._commands, self.seq = self._script(platoons), self.battle["seq"]

    def next(self):
        self.seq += 1
        return next(self._commands)

    def _script(self, platoons):
        pick = random.Random(self.battle["title"]).choice
        squads = {s["id"]: s for p in self.battle["state"]["platoons"] for s in p["squads"]}
        while True:
            for number, (side, enemy) in product(range(1, platoons + 1), ("ab", "ba")):
                yield {"type": "start_turn", "platoon": f"{side}{number}"}
                for own in (2, 3):
                    shooters = squads[f"{side}{number}s{own}"]["primates"]
                    yield {
                        "type": "attack",
                        "weapons": [shooter["weapons"][0]["id"] for shooter in shooters],
                        "target": f"{enemy}{number}s4",
                        "cover": True,
                        "dice": {"effect": [pick([1, 1, 1, 2]) for _ in range(20)], "ammo": 6},
                    }
                yield {"type": "end_turn"}
