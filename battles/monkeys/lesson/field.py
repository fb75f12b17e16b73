"""The lesson's board, its two troops, and where they stand."""

from itertools import count

from battles.engine import Event
from battles.grid import Grid, Square
from battles.monkeys.rules.events.field import Placed, TableSet
from battles.monkeys.rules.events.flow import ScoringSet
from battles.monkeys.rules.muster import deploy
from battles.monkeys.rules.state import MonkeysState, Scoring, VictoryPoint
from roster.rules.file import PlatoonEntry, PrimateEntry, Reader, SquadEntry, TroopFile, WeaponEntry
from roster.rules.troop import Role
from rulebooks.starter import latest, latest_id

LEARNER, TUTOR = "a", "b"
GUNNERS, BREAKERS, GRENADIERS = "a1s1", "a1s2", "a1s3"
LOOKOUTS, IRONBACKS = "b1s1", "b1s2"
SMOKE_THROWER, STUN_THROWER = f"{BREAKERS}p1", f"{GRENADIERS}p1"
SPARE = "incendiary-grenade"

BOARD = Grid(
    [
        "cc.......bb.......cc",
        "c........bb........c",
        "....................",
        "....................",
        "....................",
        "....................",
        "....................",
        "..................bb",
        "rr................bb",
        "rrr.................",
        "rr..................",
        "....................",
        "....................",
        "...cccccc...........",
        "...cccccc...........",
        "....................",
        "....................",
        "...................r",
        "..................rr",
        "bb................rr",
        "bb.................r",
        "....................",
        "c...................",
        "cc................cc",
    ]
)
FLAG = VictoryPoint("v1", "the flag", (13, 8))
STARTS: dict[str, list[Square]] = {
    GUNNERS: [(5, 19), (4, 20), (6, 20)],
    BREAKERS: [(10, 18), (9, 19), (11, 19), (10, 20)],
    GRENADIERS: [(15, 20), (16, 21)],
    LOOKOUTS: [(3, 4), (5, 4), (7, 4), (2, 3), (4, 3), (6, 3)],
    # Close enough together for one blast to catch several.
    IRONBACKS: [(12, 5), (14, 5), (13, 6), (12, 6), (14, 6)],
}
POSTS: dict[str, Square] = {GUNNERS: (5, 13), BREAKERS: (10, 18), GRENADIERS: (15, 13)}
"""From its post, a squad can see and reach all that the lesson asks it to."""
SMOKE_AT: Square = (9, 10)
RETREAT: Square = (14, 2)


def laid_out() -> list[Event]:
    """It has no round limit, so a learner may take their time."""
    book, ids = latest(), map(str, count(1))
    events: list[Event] = [TableSet("battle", [FLAG], BOARD, strict=True)]
    for side, file in (LEARNER, _cadets()), (TUTOR, _scrappers()):
        troop = Reader(book, ids.__next__).troop(file, latest_id())
        events.append(deploy(MonkeysState(), side, troop, book))
    squares = {f"{squad}p{n}": at for squad in STARTS for n, at in enumerate(STARTS[squad], 1)}
    return [*events, Placed(squares), ScoringSet(Scoring(needs_holders=True))]


def _cadets() -> TroopFile:
    """Their guns have backpacks, so that only the grenades run dry, and no die decides when."""

    def gun(weapon: str, ammo: str | None = None) -> WeaponEntry:
        return WeaponEntry(weapon, ammo, accessories=["backpack"])

    def armed(name: str, species: str, weapon: WeaponEntry, role: Role = "trooper") -> PrimateEntry:
        return PrimateEntry(name=name, species=species, role=role, weapons=[weapon])

    tracers, piercing = gun("machinegun", "trc"), gun("assault-rifle", "ap")
    smoke = WeaponEntry("hand-grenade", "smoke-grenade")
    stun = WeaponEntry("hand-grenade", "stun-grenade", [SPARE])
    return _troop(
        "Cadets",
        Gunners=[
            armed("Boulder", "gorilla", tracers, "sergeant"),
            *(armed(name, "gorilla", tracers) for name in ("Moss", "Tank")),
        ],
        Breakers=[
            armed("Wisp", "chimpanzee", smoke, "sergeant"),
            *(armed(name, "chimpanzee", piercing) for name in ("Flint", "Nail", "Spike")),
        ],
        Grenadiers=[
            armed("Fizz", "capuchin", stun, "sergeant"),
            armed("Pip", "capuchin", gun("smg")),
        ],
    )


def _scrappers() -> TroopFile:
    """Each squad outnumbers the shots that come before its last part in the lesson. Neither has a
    sergeant to lose, and so neither routs."""
    pistol = [WeaponEntry("pistol")]
    return _troop(
        "Scrappers",
        Lookouts=[PrimateEntry(species="baboon", count=6)],
        Ironbacks=[
            PrimateEntry(species="mandrill", count=5, weapons=pistol, armor=["heavy-armor"])
        ],
    )


def _troop(name: str, **squads: list[PrimateEntry]) -> TroopFile:
    entries = [SquadEntry(squad, "standard", primates) for squad, primates in squads.items()]
    return TroopFile(format=1, name=name, platoons=[PlatoonEntry("First Platoon", entries)])
