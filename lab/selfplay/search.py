"""Looks for the list that does best against the field, by breeding from those that win."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from random import Random

from lab.selfplay.game import Entrant, Pairing, Result
from lab.selfplay.lists import field
from lab.selfplay.rates import Rate, rate
from lab.selfplay.recipes import SQUAD_NAMES, Recipe, Recipes, list_from, varied
from roster.rules.file import TroopFile
from rulebooks.catalogue import Rulebook

HEATS = (24, 8, 4)
"""How many lists play each heat of a generation. In each they meet the whole field once."""
GAMES_A_GENERATION = 500
FIRST_CHANGES = 5


def search(
    book: Rulebook, seed: int, games: int, play_all: Callable[[list[Pairing]], Iterable[Result]]
) -> tuple[TroopFile, Rate]:
    """The rate flatters the list, which was picked for it. Other seeds give a fair one."""
    random, numbers = Random(seed), count()
    files: dict[Recipes, TroopFile] = {}
    wins: dict[Recipes, list[bool]] = {}

    def bred(parents: list[Recipes]) -> Iterator[Recipes]:
        while True:
            plain = (Recipe(random.choice(list(book.species))),) * len(SQUAD_NAMES)
            child = random.choice(parents) if parents else plain
            for _ in range(random.randint(1, 2 if parents else FIRST_CHANGES)):
                child = varied(child, book, random)
            if (file := list_from(child, book)) and file not in files.values():
                files[child], wins[child] = file, []
                yield child

    def promise(recipes: Recipes) -> float:
        """Few games count for less."""
        return (sum(wins[recipes]) + 4) / (len(wins[recipes]) + 8)

    best: list[Recipes] = []
    for _ in range(max(1, games // GAMES_A_GENERATION)):
        running = best + list(islice(bred(best), HEATS[0] - len(best)))
        for size in HEATS:
            running = sorted(running, key=promise, reverse=True)[:size]
            met = [(recipes, rival, next(numbers)) for recipes in running for rival in field()]
            pairings = [
                Pairing((Entrant(files[own]), Entrant(rival)), f"search {seed} {n}", n % 2 == 1)
                for own, rival, n in met
            ]
            for (recipes, _, _), result in zip(met, play_all(pairings), strict=True):
                wins[recipes].append(result.winner == 0)
        best = sorted(running, key=promise, reverse=True)
    return files[best[0]], rate(wins[best[0]])
