from battles.elite.narration import narrate
from battles.elite.progress import progress
from battles.elite.rules import integrity, setting_up
from battles.elite.rules.commands import EliteCommand
from battles.elite.rules.events import EliteEvent
from battles.elite.rules.options import options
from battles.elite.rules.state import EliteState
from battles.elite.summary import summary
from battles.engine import LogEvent, Redo, Undo
from battles.games import Game

ELITE = Game(
    key="elite",
    name="Project: ELITE",
    icon="crate",
    state=EliteState,
    commands=EliteCommand | Undo | Redo,
    events=EliteEvent | LogEvent,
    setup=setting_up.NewEliteGame,
    set_up=setting_up.opening,
    one_seat_each=False,
    options=options,
    progress=progress,
    narrate=narrate,
    report=summary,
    check=integrity.check,
    pages="battles.elite.pages.screen.ElitePages",
    urls="battles.elite.urls",
    api_urls="battles.elite.api_urls",
)
