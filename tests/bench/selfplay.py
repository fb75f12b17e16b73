import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec.structs import replace

from battles.match import Match
from battles.monkeys import computer
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.state import SIDES
from battles.monkeys.rules.turns import EndTurn
from lab.selfplay.duel import Duel
from lab.selfplay.game import Entrant, result_of
from roster.examples import example_file
from rulebooks.starter import latest

TROOPS = "ember-company", "iron-silverbacks"


def turns(platoons, seed):
    """The milliseconds of deciding in each platoon's turn of a game, as a site plays it."""
    files = {
        side: replace(file, platoons=file.platoons * platoons, budget=None)
        for side, file in zip(SIDES, map(example_file, TROOPS), strict=True)
    }
    levels = dict.fromkeys(SIDES, "veteran")
    setup = NewMonkeysBattle(list(SIDES), "latest", computer=levels, battlefield="any")
    match, took = Match(MONKEYS, setup, partial(random.Random(seed).randint, 1, 6), files), 0
    while True:
        started = time.perf_counter()
        decisions = (computer.decide(match.state, side, match.book) for side in SIDES)
        if (decision := next(filter(None, decisions), None)) is None:
            return
        took += time.perf_counter() - started
        match.play(decision.command)
        if isinstance(decision.command, EndTurn):
            yield took * 1000
            took = 0


def hundred_games(workers):
    """In seconds."""
    duel, book = Duel(tuple(Entrant(example_file(key)) for key in TROOPS)), latest()
    pairings, started = [duel.pairing(number, book) for number in range(100)], time.perf_counter()
    with ProcessPoolExecutor(workers) as pool:
        list(pool.map(partial(result_of, book=book), pairings))
    return time.perf_counter() - started
