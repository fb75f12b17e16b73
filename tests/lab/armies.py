"""Random troops whose squads all differ, in species, weapons and armor."""

from tests.troops import BOOK, file, gun, platoon, primate, squad

RIFLES = ["assault-rifle", "smg", "shotgun", "sniper-rifle", "machinegun", "pistol"]
ARMOR = [[], [], ["helmet"], ["bulletproof-vest"], ["body-armor"], ["body-armor", "helmet"]]


def random_squad(pick, size):
    """A leader, a gunner or a grenadier, and the rest alike."""
    species = pick.choice(list(BOOK.species))
    rest = pick.randint(*size) - 2
    extra = gun(
        pick.choice([*RIFLES, "grenade-launcher"]), accessories=["backpack"] * (pick.random() < 0.2)
    )
    return squad(
        primate(species, gun(pick.choice(RIFLES)), role="sergeant", armor=pick.choice(ARMOR)),
        primate(species, extra, armor=pick.choice(ARMOR)),
        *[primate(species, gun(pick.choice(RIFLES)), armor=pick.choice(ARMOR), count=rest)]
        * (rest > 0),
    )


def army(pick, platoons=1, squads=4, size=(5, 10)):
    each = ([random_squad(pick, size) for _ in range(squads)] for _ in range(platoons))
    return file(*(platoon(*members) for members in each))
