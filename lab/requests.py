"""How a simulation is asked for, from a page or the API alike."""

from typing import Annotated, Literal

from msgspec import Meta

from accounts.models import User
from battles.monkeys.rules.state import Battlefield, Level
from core.errors import Malformed, Refusal, TooBig
from core.shapes import Reference, Shape
from lab.selfplay.balance import Balance
from lab.selfplay.duel import Duel
from lab.selfplay.game import Entrant
from roster import sources
from roster.rules.file import to_file
from rulebooks.access import draft_to_edit
from rulebooks.catalogue import Rulebook
from rulebooks.checks import loose_ends
from rulebooks.models import as_published

MAX_GAMES = 2000
MAX_UNITS = 200

Games = Annotated[int, Meta(ge=1, le=MAX_GAMES)]
Seed = Annotated[int, Meta(ge=0, le=10**9)]


class NewDuel(Shape, tag_field="kind", tag="duel"):
    """`troop` against `opponent`: ids, or examples' keys. Sides swap after each game.

    It is played on `rulebook`, by default the troop's own.
    """

    troop: Reference
    opponent: Reference
    rulebook: Reference | None = None
    level: Level = "veteran"
    scenario: Literal["battle", "ambush"] = "battle"
    battlefield: Battlefield | Literal["any"] = "any"
    games: Games = 100
    seed: Seed = 1

    def planned(self, user: User) -> tuple[Duel, Rulebook, str]:
        troop = sources.named(user, self.troop, self.rulebook)
        troops = troop, sources.named(user, self.opponent, troop.rulebook)
        for each in troops:
            if not each.units:
                raise Refusal("empty-troop", f"{each.name} has no one to fight with.")
            if len(each.units) > MAX_UNITS:
                raise TooBig(f"Self-play takes troops of up to {MAX_UNITS} primates and vehicles.")
        book = as_published(troop.rulebook)
        first, second = (Entrant(to_file(each, book), self.level) for each in troops)
        duel = Duel((first, second), self.games, self.seed, self.scenario, self.battlefield)
        return duel, book, " vs ".join(each.name for each in troops)


class NewBalance(Shape, tag_field="kind", tag="balance"):
    """Of a `rulebook` version, or of one of the caller's drafts as it now stands."""

    rulebook: Reference | None = None
    draft: Reference | None = None
    games: Games = 400
    seed: Seed = 1

    def planned(self, user: User) -> tuple[Balance, Rulebook, str]:
        if self.draft and self.rulebook:
            raise Malformed("Name a rulebook or a draft, not both.", path="/draft")
        if self.draft:
            book = draft_to_edit(user, self.draft).book
            for fault in loose_ends(book):
                raise Refusal("loose-ends", fault.plain)
            title = f"a draft of {book.name}"
        else:
            version, shown = sources.rulebook_named(self.rulebook)
            book, title = as_published(version), shown.title
        return Balance(self.games, self.seed), book, f"The balance of {title}"


NewSimulation = NewDuel | NewBalance
