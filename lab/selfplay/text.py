"""Reports as lines of text, for a terminal."""

from collections.abc import Iterator

from core.words import counted
from lab.selfplay.balance import BalanceReport
from lab.selfplay.duel import DuelReport
from lab.selfplay.rates import Rate
from lab.selfplay.skill import SkillReport
from rulebooks.catalogue import Rulebook


def lines(report: BalanceReport | DuelReport | SkillReport, book: Rulebook) -> Iterator[str]:
    match report:
        case SkillReport():
            for player, wins in zip(report.players, report.wins, strict=True):
                yield f"{player} wins {in_words(wins)}"
        case DuelReport():
            for troop in report.troops:
                yield f"{troop.name} ({troop.player}) wins {in_words(troop.wins)}"
                for each in troop.ammo:
                    name = book.ammo[each.ammo].label if each.ammo else "No ammo"
                    yield f"  {name}: {each.scrap:g} scrap, fells {each.scrap_felled:g} a game"
            yield f"Drawn or undecided: {report.undecided}"
            yield f"The median game lasts {counted(report.median_rounds, 'round')}"
        case BalanceReport():
            for target in report.targets:
                yield f"{target.name} {target.figure}. Target: {target.wanted}, {target.verdict}"
            yield f"The side that goes first wins {in_words(report.first_side)}"
            yield "Endings: " + ", ".join(f"{why} {n}" for why, n in report.endings.items())
            for record in report.lists:
                name = record.name + " (not legal)" * (not record.legal)
                yield f"  {name}: {in_words(record.wins)}"
            for trial in report.ammo:
                name = book.ammo[trial.ammo].label
                yield f"  {name} against more primates: {in_words(trial.wins)}"


def in_words(rate: Rate) -> str:
    return f"{rate.share:.0%} ± {100 * rate.margin:.0f} ({rate.count} of {rate.games})"
