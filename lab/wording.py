"""A set-up in a line or two, for while its form is folded away."""

from core.words import listed, signed
from lab.rules.setup import Setup, Shooters, Targets
from rulebooks.catalogue import Rulebook
from rulebooks.wording import line


def shooters_in_words(setup: Setup, book: Rulebook) -> str:
    return line(
        listed(_shooters(group, book) for group in setup.shooters),
        setup.loaded and f"{setup.loaded} loaded",
        setup.accuracy and f"Accuracy {signed(setup.accuracy)}",
    )


def target_in_words(setup: Setup, book: Rulebook) -> str:
    if setup.vehicle:
        return book.vehicles[setup.vehicle].name
    return line(
        listed(targets_in_words(group, book) for group in setup.targets),
        setup.cover and "in cover",
        setup.blast and f"{setup.blast} more in a blast",
    )


def targets_in_words(group: Targets, book: Rulebook) -> str:
    armor = listed(book.armor[key].name for key in group.armor) or "no armor"
    return f"{group.count} × {book.species[group.species].name} in {armor}"


def _shooters(group: Shooters, book: Rulebook) -> str:
    weapon = book.weapons[group.weapon].name
    if group.species is None:
        return f"{group.count} × mounted {weapon}"
    return f"{group.count} × {book.species[group.species].name} with {weapon}"
