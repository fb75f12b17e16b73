from battles.engine import LogEvent, Redo, Undo
from battles.games import Game
from battles.monkeys import lesson
from battles.monkeys.narration import narrate
from battles.monkeys.progress import progress
from battles.monkeys.report import report
from battles.monkeys.rules import integrity, muster, opening, scenario
from battles.monkeys.rules.commands import MonkeysCommand
from battles.monkeys.rules.events import MonkeysEvent
from battles.monkeys.rules.events.field import Placed, Scored
from battles.monkeys.rules.events.flow import Deployed, RolledOff, ScoringSet
from battles.monkeys.rules.options import options
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.upgrades import add_working

MONKEYS = Game(
    key="monkeys",
    name="Monkeys With Guns",
    icon="monkey",
    state=MonkeysState,
    commands=MonkeysCommand | Undo | Redo,
    events=MonkeysEvent | LogEvent,
    entry_upgrades=[add_working],
    setup=opening.NewMonkeysBattle,
    set_up=lesson.set_up,
    bring_troop=opening.bring_troop,
    joining_events=Deployed | Placed | ScoringSet | RolledOff | Scored,
    options=options,
    verdict=scenario.verdict,
    computer=lesson.decide,
    warnings=muster.warnings,
    progress=progress,
    narrate=narrate,
    report=report,
    check=integrity.check,
    check_event=integrity.check_event,
    pages="battles.monkeys.pages.screen.MonkeysPages",
    urls="battles.monkeys.urls",
    api_urls="battles.monkeys.api_urls",
)
