"""A player's battles, told apart with no state read, and how they are named and put away."""

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet

from accounts.models import User
from battles import writer
from battles.access import (
    Sitting,
    battle_to_manage,
    battle_to_play,
    battle_to_rename,
    battles_of,
    names_at,
)
from battles.models import Battle, Player
from core.shapes import OptionalName, Shape, VisibilityName, unknown
from core.words import listed

SHELVES = {"mine": "Mine", "archived": "Archived"}


class BattlePatch(Shape):
    """`visibility` and `name` are its maker's to set, and a blank name gives it back its `title`.

    `archived` is any player's, and changes no one else's list.
    """

    visibility: VisibilityName | None = None
    name: OptionalName | None = None
    archived: bool | None = None


def find_battles(user: User | None, shelf: str = "mine") -> QuerySet[Battle]:
    """The last played first, each with its players."""
    if shelf not in SHELVES:
        raise unknown("shelf", shelf, SHELVES, "?shelf")
    if user is None:
        return Battle.objects.none()
    seated = Player.objects.filter(user=user, archived=True).values("battle")
    archived = Q(owner=user, archived=True) | Q(pk__in=seated)
    found = battles_of(user).filter(archived if shelf == "archived" else ~archived)
    players = Prefetch("players", Player.objects.order_by("id"))
    return found.prefetch_related(players).order_by("-updated")


@transaction.atomic
def amend(user: User, id: str, patch: BattlePatch) -> Sitting:
    """All of it or none."""
    if patch.visibility is not None:
        writer.set_visibility(battle_to_manage(user, id).battle, patch.visibility)
    if patch.name is not None:
        writer.rename(battle_to_rename(user, id).battle, patch.name.strip())
    if patch.archived is not None:
        writer.archive(battle_to_play(user, id), patch.archived)
    return battle_to_play(user, id)


class Card:
    """A battle in one player's list."""

    def __init__(self, battle: Battle, user_id: str | None) -> None:
        self.battle, self.progress, self.user_id = battle, battle.progress, user_id
        self.players = list(battle.players.all())
        seats, computers = self.progress.seats, self.progress.computers
        own = {player.seat for player in self.players if player.user_id == user_id}
        if battle.owner_id == user_id:
            own |= set(seats) - set(computers) - {player.seat for player in self.players}
        self.own = [seat for seat in seats if seat in own]
        self.rivals = [seat for seat in seats if seat not in own]

    @property
    def company(self) -> str:
        """Whom it is played with."""
        if self.battle.status == "lobby" or not self.progress.seats:
            return self.battle.game.name
        if self.progress.is_team:
            others = (player for player in self.players if player.user_id != self.user_id)
            names = listed(dict.fromkeys(player.name for player in others if player.name))
            return self.battle.game.name + f", with {names}" * bool(names)
        if not self.rivals:
            return "You play both sides" if len(self.own) == 2 else "You play every side"
        if not self.own:
            return "The computer plays itself"
        levels = self.progress.computers
        return "Against " + listed(
            f"the computer ({levels[seat]})" if seat in levels else self._who(seat)
            for seat in self.rivals
        )

    @property
    def is_your_turn(self) -> bool:
        return self._is_yours(self.progress.up) and not self.battle.is_sealed

    @property
    def is_your_win(self) -> bool:
        return self._is_yours(self.progress.winner)

    @property
    def news(self) -> str:
        """How it ended, or what it waits for."""
        progress, status = self.progress, self.battle.status
        if progress.winner:
            return "You won" if self.is_your_win else f"{self._who(progress.winner)} won"
        if status == "finished" or self.battle.is_sealed:
            return progress.outcome or "Finished"
        if status == "lobby":
            return "Waiting for an opponent"
        if progress.up:
            return "Your turn" if self.is_your_turn else f"{self._who(progress.up)} to play"
        return "" if progress.stage else "Under way"

    def _is_yours(self, seat: str | None) -> bool:
        return seat in self.own and bool(self.rivals)

    def _who(self, seat: str) -> str:
        if seat in self.progress.computers and self.own:
            return "The computer"
        return (self.rivals and names_at(seat, self.players)) or self.progress.seats[seat]
