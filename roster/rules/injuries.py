"""What a campaign's injuries do to a primate's figures."""

from collections.abc import Iterable

from rulebooks.catalogue import Injury

SLOWEST = 6


def injured(
    accuracy: int, speed: int, morale: int, injuries: Iterable[Injury]
) -> tuple[int, int, int]:
    """Injuries add up, but take Speed no lower than 6."""
    for injury in injuries:
        accuracy, morale = accuracy + injury.accuracy, morale + injury.morale
        speed = max(speed + injury.speed, min(speed, SLOWEST))
    return accuracy, speed, morale
