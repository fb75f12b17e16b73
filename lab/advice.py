"""How advice is asked for, from a page or the API alike."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from core.errors import Refusal
from core.shapes import Reference, Shape
from lab.rules.advisor import Advice, advise
from lab.rules.setup import MOST_A_SIDE, Targets, primates, troop_of
from lab.wording import targets_in_words
from roster import sources
from roster.loading import Roster
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook

MAX_PRIMATES = 600


class Question(Shape):
    """`enemy` is a troop's id, `red-fangs` or `canopy-guard`. Without one it is a typical `target`.

    With `rethink`, loads that were bought only to do harm may be changed too.
    """

    enemy: Reference | None = None
    target: Targets | None = None
    cover: bool = False
    rethink: bool = False


def typical_target(book: Rulebook) -> Targets:
    """A squad of middling size."""
    many = min(max(sum(book.troop.squad_size) // 2, 1), MOST_A_SIDE)
    return Targets(count=many, species=next(iter(book.species)))


def enemy_in(question: Question, roster: Roster, user: User | AnonymousUser) -> Troop:
    """An enemy on another rulebook is judged as it would stand on this one."""
    if question.enemy:
        return sources.named(user, question.enemy, roster.troop.rulebook)
    return troop_of(
        primates(question.target or typical_target(roster.book), "/target", roster.book)
    )


def enemy_in_words(question: Question, roster: Roster, user: User | AnonymousUser) -> str:
    if question.enemy:
        return enemy_in(question, roster, user).name
    return targets_in_words(question.target or typical_target(roster.book), roster.book)


def answer(question: Question, roster: Roster, user: User | AnonymousUser) -> Advice:
    enemy = enemy_in(question, roster, user)
    if not enemy.primates:
        raise Refusal("empty-troop", f"{enemy.name} has no primates to shoot at.")
    for troop in (roster.troop, enemy):
        if len(troop.units) > MAX_PRIMATES or any(
            len(s.units) > 2 * MOST_A_SIDE for s in troop.squads
        ):
            limit = f"{MAX_PRIMATES} primates and vehicles, in squads of up to {2 * MOST_A_SIDE}"
            raise Refusal("too-many", f"The advisor takes troops of up to {limit}.")
    book = roster.book
    return advise(roster.troop, enemy, book, question.cover, question.rethink, roster.injury_keys)
