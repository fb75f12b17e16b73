"""Where a report made by hand parts from what the tracker recorded."""

from collections import Counter
from collections.abc import Iterator, Mapping

from campaigns.rules.results import Loss, Result, SpareUsed
from core.words import counted, listed
from rulebooks.catalogue import Rulebook


def differences(
    report: Result, tracked: Result, names: Mapping[str, str], book: Rulebook
) -> Iterator[str]:
    """Of losses and spares. A wound that the tracker has yet to roll for may turn out any way."""
    for own, other in ((report.first, tracked.first), (report.second, tracked.second)):
        here, there = ({loss.unit: loss for loss in toll.losses} for toll in (own, other))
        for unit in there | here:
            was, now = there.get(unit), here.get(unit)
            is_only_rolled = was == Loss(unit) and now and not now.killed
            if not is_only_rolled and _fate(was, book) != _fate(now, book):
                yield (
                    f"{names[unit]} is {_fate(was, book)} in the tracker, "
                    f"and {_fate(now, book)} here."
                )
        spent, reported = _by_unit(other.spares), _by_unit(own.spares)
        for unit in spent | reported:
            if spent[unit] != reported[unit]:
                yield (
                    f"{names[unit]} used {counted(spent[unit], 'spare')} in the tracker, "
                    f"and {reported[unit]} here."
                )


def _by_unit(spares: list[SpareUsed]) -> Counter[str]:
    return Counter(spare.unit for spare in spares)


def _fate(loss: Loss | None, book: Rulebook) -> str:
    if loss is None or loss.killed:
        return "lost" if loss else "unhurt"
    injuries = listed(sorted(book.injuries[key].name.lower() for key in loss.injuries))
    return f"wounded ({injuries})" if injuries else "wounded"
