import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, get_args

import msgspec
from django.core.management import BaseCommand, CommandError
from msgspec.structs import replace

from battles.monkeys.rules.state import Battlefield
from core.errors import Problem
from lab.selfplay import text
from lab.selfplay.balance import Balance
from lab.selfplay.duel import Duel
from lab.selfplay.game import PLAYERS, Entrant, Pairing, Result, result_of
from lab.selfplay.search import search
from lab.selfplay.skill import Skill
from roster import formats
from roster.examples import ALL_EXAMPLES, example_file
from roster.rules.file import TroopFile
from rulebooks import files
from rulebooks.access import version_to_read
from rulebooks.catalogue import Rulebook, version_id
from rulebooks.models import as_published
from rulebooks.starter import LATEST, resolved, starters


class Command(BaseCommand):
    help = "Has the computer play itself. The same seed gives the same games."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True)

        def kind(name: str, games: int, help: str) -> ArgumentParser:
            added = kinds.add_parser(name, help=help)
            added.add_argument("--games", type=_positive, default=games)
            added.add_argument("--seed", type=int, default=1)
            added.add_argument("--rulebook", default=LATEST, help="A version's id, or a file.")
            added.add_argument("--workers", type=_positive, default=os.cpu_count())
            added.add_argument("--json", action="store_true", help="Print the report as JSON.")
            return added

        duel = kind("duel", 100, "One troop against another.")
        duel.add_argument("troops", nargs=2, metavar="TROOP", help="A file, or an example's key.")
        duel.add_argument("--players", nargs=2, choices=PLAYERS, default=["veteran"] * 2)
        duel.add_argument("--battlefield", choices=get_args(Battlefield), default="any")
        skill = kind("skill", 400, "One player against another, with the same lists.")
        skill.add_argument("players", nargs=2, choices=PLAYERS)
        for each in (duel, skill):
            each.add_argument("--scenario", choices=["battle", "ambush"], default="battle")
        kind("balance", 400, "A rulebook's balance report.")
        kind("search", 3000, "The best list that a search finds, as a troop file.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            book = _rulebook(options["rulebook"])
            with ProcessPoolExecutor(options["workers"]) as pool:
                self._run(pool, book, options)
        except (Problem, OSError) as error:
            raise CommandError(error) from error

    def _run(self, pool: ProcessPoolExecutor, book: Rulebook, options: dict[str, Any]) -> None:
        def play_all(pairings: list[Pairing]) -> Iterator[Result]:
            return pool.map(partial(result_of, book=book), pairings)

        if options["kind"] == "search":
            troop, wins = search(book, options["seed"], options["games"], play_all)
            self.stderr.write(f"In the search it won {text.in_words(wins)}.", str)
            return self._write_json(troop)
        plan = _plan(book, **options)
        results = play_all([plan.pairing(number, book) for number in range(plan.games)])
        report = plan.report(list(results), book)
        if options["json"]:
            return self._write_json(report)
        return self.stdout.write("\n".join(text.lines(report, book)))

    def _write_json(self, value: object) -> None:
        self.stdout.write(msgspec.json.format(msgspec.json.encode(value)).decode())


def _plan(
    book: Rulebook, kind: str, games: int, seed: int, **options: Any
) -> Balance | Duel | Skill:
    if kind == "balance":
        return Balance(games, seed)
    players = options["players"]
    if kind == "skill":
        return Skill((players[0], players[1]), games, seed, options["scenario"])
    first, second = (
        Entrant(_troop(t, book), p) for t, p in zip(options["troops"], players, strict=True)
    )
    return Duel((first, second), games, seed, options["scenario"], options["battlefield"])


def _rulebook(named: str) -> Rulebook:
    if Path(named).suffix:
        return files.read(Path(named).read_bytes())
    version_to_read(named)
    return as_published(resolved(named))


def _troop(named: str, book: Rulebook) -> TroopFile:
    """A file is read by the rulebook that is being played on, unless it names a starter."""
    if named in ALL_EXAMPLES:
        return example_file(named)

    def shelf(version: str | None) -> tuple[str, Rulebook]:
        version = resolved(version or "")
        return (version, starters()[version]) if version in starters() else (version_id(book), book)

    file = formats.read(Path(named).read_bytes(), shelf).file
    return replace(file, rulebook=shelf(file.rulebook)[0])


def _positive(given: str) -> int:
    if not given.isdecimal() or int(given) < 1:
        raise ArgumentTypeError("It must be a whole number, 1 or more.")
    return int(given)
