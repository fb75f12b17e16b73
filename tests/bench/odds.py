import random
from functools import partial

from battles.match import Match
from battles.monkeys.game import MONKEYS
from battles.monkeys.preview import preview
from battles.monkeys.rules.firing import Attack
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.terrain import ScatterTerrain
from battles.monkeys.rules.turns import StartTurn
from campaigns.rules.swiss import pair_round
from core.shapes import parse
from lab.rules.advisor import advise
from roster import formats
from roster.rules.appraisal import appraise
from tests.battles.table import Game, rifles
from tests.campaigns.test_swiss import field_of, play
from tests.lab.armies import army
from tests.troops import BOOK, build, gun, primate


def cases():
    yield from lists()
    yield "Pairing the sixth Swiss round of 64 players", sixth_round(), 5, 1000
    shooters = [rifles(ammo, count=2) for ammo in ("ap", "hi-ex", "inc", "trc", None)]
    targets = [
        primate(species, gun("smg"), armor=["helmet"] * (n % 2))
        for n, species in enumerate(list(BOOK.species)[:10])
    ]
    game = Game(shooters, targets)
    attack = parse(game.aim(cover=["b1s1p1", "b1s1p2"]), Attack)
    yield (
        "A preview of ten primates with five kinds of ammo at ten",
        lambda: preview(game.state, attack, BOOK),
        200,
        5,
    )

    for place, map in (("without a map", False), ("on a map", True)):
        pick = random.Random(1)
        setup = NewMonkeysBattle(["red-fangs", "canopy-guard"], map=map)
        match = Match(MONKEYS, setup, partial(pick.randint, 1, 6))
        for command in [*[ScatterTerrain()] * 4 * map, StartTurn()]:
            match.play(command)
        yield f"A platoon's options as its turn starts, {place}", match.legal_commands, 20, 250

    own, enemy = (build(army(random.Random(seed), platoons=5, size=(7, 10))) for seed in (1, 2))
    for left in (100, 600):
        own.budget = appraise(own, BOOK).cost + left
        name = f"Advice for five platoons against five, with {left} scrap left"
        yield name, lambda: advise(own, enemy, BOOK), 7, 500


def sixth_round():
    pick, field = random.Random(1), field_of(64)
    for _ in range(5):
        play(field, pick, 0)
    return partial(pair_round, list(field.values()))


def lists():
    squad = "Squad {}: baboon sarge w/ shotgun + grenade, 4x baboons (AP, helmets) - 96 pts\n"
    for count, most in ((4, 100), (40, 200), (400, 2000)):
        text = "".join(map(squad.format, range(count))).encode()
        job = partial(formats.read, text, lambda _: ("starter", BOOK))
        yield f"Reading a typed list of {count} squads", job, 5, most
