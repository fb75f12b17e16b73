"""What has just happened, for the map to play out and for a player who was away to read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ammo.descriptions import look
from battles import log
from battles.access import Sitting
from battles.engine import Event
from battles.live.parts import Part
from battles.log import LogEntry
from battles.monkeys.rules.events.field import LeadChanged, Moved, PointChanged, Scored
from battles.monkeys.rules.events.fighting import Attacked, Emptied, Reloaded, SmokeMade
from battles.monkeys.rules.events.flow import Acted, TurnEnded, TurnStarted
from battles.monkeys.rules.events.harm import ConditionChanged, MoraleTested
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.wording import name_of
from core.words import counted, listed
from rulebooks.catalogue import Rulebook

MAX_MISSED = 30
MAX_SHOTS_DRAWN = 20
MAX_NAMED = 4
NOTABLE = (
    Acted | Attacked | ConditionChanged | LeadChanged | MoraleTested | Moved | PointChanged
) | (Reloaded | Scored | SmokeMade)


class Scene(Struct):
    """An attack, as the map plays it. Each shot has who fired, who was shot at, and its look."""

    seq: int
    target: str
    shots: list[tuple[str, str, str]]
    fallen: list[str]
    caption: str


class News(Struct):
    seq: int
    text: str
    has_dice: bool
    scenes: list[Scene]


class Missed(Struct):
    """What others have done since this player last did anything, the oldest first."""

    losses: str
    lines: list[tuple[int, str]]
    scenes: list[Scene]


def news_part(sitting: Sitting, recent: Sequence[LogEntry], state: MonkeysState) -> Part:
    latest, book = recent[0], sitting.battle.book
    is_setting_up = state.is_deploying or not any(entry.command for entry in recent)
    is_quiet = is_setting_up or any(isinstance(e, TurnStarted) for e in latest.events)
    text = "" if is_quiet and not latest.has_warning else told(latest, state)
    if state.map and not state.lesson and any(isinstance(e, TurnEnded) for e in latest.events):
        text = _turn_in_brief(sitting, latest, state) or text
    scenes = list(_scenes(reversed(recent), state, book)) if state.map else []
    return Part(
        "news", "monkeys/parts/news.html#news", News(latest.seq, text, has_dice(latest), scenes)
    )


def _turn_in_brief(sitting: Sitting, ending: LogEntry, state: MonkeysState) -> str:
    """Of a turn in which someone fell, and which was not too long to look back over."""
    earlier = sitting.entries.filter(seq__lt=ending.seq).order_by("-seq")[:MAX_MISSED]
    records = (entry.record(sitting.battle.game) for entry in earlier)
    events: list[Event] = []
    for record in (record for record in records if not record.undone):
        events += record.events
        if start := next((e for e in record.events if isinstance(e, TurnStarted)), None):
            lost = _losses(events, state)
            return lost and f"In the turn of {state.platoon_name(start.platoon)}, {lost}."
    return ""


def _losses(events: Iterable[Event], state: MonkeysState) -> str:
    changed = dict.fromkeys(e.unit for e in events if isinstance(e, ConditionChanged))
    fallen = (unit for id in changed if (unit := state.pieces[id]).status not in ("ok", "escaped"))
    squads = Counter(unit.squad for unit in fallen).most_common()
    return listed(f"{name_of(state, squad)} lost {count}" for squad, count in squads)


def has_dice(entry: LogEntry) -> bool:
    return any(isinstance(event, Attacked) and event.shots for event in entry.events)


def told(entry: LogEntry, state: MonkeysState) -> str:
    """An attack is told by who fell and what ran dry, which is what a table must act on."""
    attack = next((event for event in entry.events if isinstance(event, Attacked)), None)
    if attack is None or entry.undone:
        return entry.summary
    words = [entry.text[0]]
    if 0 < len(fallen := _fallen(entry)) <= MAX_NAMED:
        words.append(f"Down: {listed(state.pieces[id].name for id in fallen)}.")
    for event in entry.events:
        if isinstance(event, Emptied):
            words.append(f"{counted(len(event.weapons), 'weapon')} ran dry.")
    return " ".join(words)


def missed(sitting: Sitting, state: MonkeysState) -> Missed | None:
    if not sitting.seats or sitting.recent[0].seat in sitting.seats:
        return None
    entries = []
    for entry in sitting.entries.filter(seq__gt=0).order_by("-seq")[:MAX_MISSED]:
        if entry.seat in sitting.seats:
            break
        entries.append(entry)
    standing = [entry for entry in log.narrated(sitting, reversed(entries)) if not entry.undone]
    notable = [e for e in standing if any(isinstance(event, NOTABLE) for event in e.events)]
    lines = [(entry.seq, told(entry, state)) for entry in notable]
    scenes = list(_scenes(iter(notable), state, sitting.battle.book)) if state.map else []
    losses = _losses((event for entry in notable for event in entry.events), state)
    return Missed(losses, lines, scenes) if lines else None


def _scenes(entries: Iterator[LogEntry], state: MonkeysState, book: Rulebook) -> Iterator[Scene]:
    for entry in entries:
        for event in entry.events if not entry.undone else []:
            if isinstance(event, Attacked):
                fallen = _fallen(entry)
                caption = f"{len(fallen)} down" if fallen else _short_of_falling(entry)
                yield Scene(entry.seq, event.target, _shots(event, state, book), fallen, caption)


def _shots(attack: Attacked, state: MonkeysState, book: Rulebook) -> list[tuple[str, str, str]]:
    """The log doesn't say which shooter hit whom, so they take the targets in turn."""
    targets = [shot.primate for shot in attack.shots] or [attack.target]
    return [
        (
            state.pieces[fired.weapon].unit,
            targets[index % len(targets)],
            look(book.ammo[fired.ammo]) if fired.ammo else "missile",
        )
        for index, fired in enumerate(attack.weapons[:MAX_SHOTS_DRAWN])
    ]


def _changes(entry: LogEntry) -> list[ConditionChanged]:
    return [event for event in entry.events if isinstance(event, ConditionChanged)]


def _fallen(entry: LogEntry) -> list[str]:
    return [change.unit for change in _changes(entry) if change.status != "ok"]


def _short_of_falling(entry: LogEntry) -> str:
    if stunned := sum(change.stunned for change in _changes(entry)):
        return f"{stunned} stunned"
    pinned = sum(change.pinned for change in _changes(entry))
    return f"{pinned} pinned" if pinned else "No harm"
