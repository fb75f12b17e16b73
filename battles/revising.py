"""Changing the past: what an undo, a redo or a late command makes of the entries before it."""

from dataclasses import dataclass, field
from itertools import accumulate

from battles import formats
from battles.engine import Record, State, in_play_order, replay, revise
from battles.models import Battle

MAX_CHECKPOINT_BYTES = 8_000_000
"""Of those that one change makes anew. The newest come first, since undo needs them most."""


@dataclass
class Revision:
    """`undone_by` and `checkpoints` are by seq. Other checkpoints from `first` on are dropped."""

    state: State
    first: int
    checkpoints: dict[int, str] = field(default_factory=dict)
    undone_by: dict[int, int | None] = field(default_factory=dict)

    def write(self, battle: Battle) -> None:
        entries = battle.entries
        for undo in set(self.undone_by.values()):
            flipped = [seq for seq, by in self.undone_by.items() if by == undo]
            entries.filter(seq__in=flipped).update(undone_by=undo)
        entries.filter(seq__gte=self.first).exclude(checkpoint="").update(checkpoint="")
        for seq, checkpoint in self.checkpoints.items():
            entries.filter(seq=seq).update(checkpoint=checkpoint)


def revised(battle: Battle, start: State, records: list[Record], changed: Record) -> Revision:
    """`records` follow `start`, and `changed` is the one of them that is new or has flipped."""
    stored = battle.entries.filter(seq__gte=changed.place).exclude(checkpoint="")
    had, seqs = set(stored.values_list("seq", flat=True)), [r.seq for r in in_play_order(records)]
    # A checkpoint holds all up to its seq and nothing later, which a backdated entry may prevent.
    whole = enumerate(zip(seqs, accumulate(seqs, max), strict=True), min(seqs))
    stops = [(seq, highest) for count, (seq, highest) in whole if highest == count in had]
    due, checkpoints = dict(stops[-max(1, MAX_CHECKPOINT_BYTES // len(battle.state_json)) :]), {}

    def visit(record: Record, state: State) -> None:
        if record.seq in due:
            checkpoints[due[record.seq]] = formats.write_state(battle.game, state)

    state = revise(start, records, changed.seq, battle.book, battle.game.check, visit)
    return Revision(state, changed.place, checkpoints)


def state_after(battle: Battle, seq: int) -> State:
    """As the log now has it: with nothing that has been undone since."""
    return replay(*since_checkpoint(battle, seq, seq))


def since_checkpoint(battle: Battle, no_later: int, last: int) -> tuple[State, list[Record]]:
    start = battle.entries.filter(seq__lte=no_later).exclude(checkpoint="").latest("seq")
    later = battle.entries.filter(seq__gt=start.seq, seq__lte=last).defer("checkpoint")
    records = [entry.record(battle.game) for entry in later.order_by("seq")]
    return battle.read_state(start.checkpoint), records
