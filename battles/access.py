"""Who may see a battle, and which seats they play."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from battles.engine import State
from battles.models import CODE_LENGTH, Battle, Entry, Player
from core.errors import Forbidden, NotFound
from core.prepared import prepared
from core.shapes import NAME_LENGTH
from core.words import listed

RECENT_ENTRIES = 8


@prepared
def _battles_with(id: str) -> QuerySet[Battle]:
    return Battle.objects.filter(pk=id)


@prepared
def _players_of(battle_id: str) -> QuerySet[Player]:
    return Player.objects.filter(battle=battle_id).order_by("id")


@prepared
def _entries_up_to(battle_id: str, seq: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(battle=battle_id, seq__lte=seq).defer("checkpoint")
    return entries.order_by("-seq")[:RECENT_ENTRIES]


def names_at(seat: str, players: Iterable[Player]) -> str:
    """Of those who gave one. A player who is on two devices is named once."""
    return listed(dict.fromkeys(p.name for p in players if p.seat == seat and p.name))


@dataclass
class Side:
    """A seat as the pages show it."""

    id: str
    name: str
    player: str
    face: str
    note: str
    is_yours: bool
    is_empty: bool
    has_won: bool


@dataclass
class Sitting:
    """A battle as one user sees it: its state, its players, and the seats that user plays."""

    battle: Battle
    user_id: str | None

    @cached_property
    def state(self) -> State:
        return self.battle.read_state()

    @cached_property
    def players(self) -> list[Player]:
        return _players_of(self.battle.pk)

    @cached_property
    def recent(self) -> list[Entry]:
        """The newest first."""
        entries = _entries_up_to(self.battle.pk, self.battle.seq)
        for entry in entries:
            entry.battle = self.battle
        return entries

    @property
    def entries(self) -> QuerySet[Entry]:
        """No later than the state that was read, whose names tell them."""
        return self.battle.entries.filter(seq__lte=self.battle.seq).defer("checkpoint")

    def entry_at(self, seq: int) -> list[Entry]:
        """The entry, or nothing."""
        return [entry for entry in self.recent if entry.seq == seq] or list(
            self.entries.filter(seq=seq)
        )

    @property
    def is_maker(self) -> bool:
        return self.battle.owner_id == self.user_id

    @property
    def is_player(self) -> bool:
        return self.is_maker or any(player.user_id == self.user_id for player in self.players)

    @property
    def may_watch(self) -> bool:
        return self.battle.is_shared or self.is_player

    @property
    def name(self) -> str:
        """What this person is called at the table."""
        return next((p.name for p in self.players if p.user_id == self.user_id and p.name), "")

    @property
    def player_names(self) -> dict[str, str]:
        """Who plays each seat, or "" where no one has given a name."""
        levels = self.state.computer_seats
        return {
            id: f"The computer ({levels[id]})" if id in levels else names_at(id, self.players)
            for id in self.state.seats
        }

    @property
    def sides(self) -> list[Side]:
        progress, players = self.battle.progress, self.player_names
        return [
            Side(
                id,
                name,
                players[id],
                progress.faces.get(id, ""),
                progress.notes.get(id, ""),
                is_yours=id in self.own_seats,
                is_empty=id in self.state.seats_without_troops,
                has_won=id == progress.winner,
            )
            for id, name in self.state.seats.items()
        ]

    @property
    def is_archived(self) -> bool:
        """From this person's list."""
        own = (player for player in self.players if player.user_id == self.user_id)
        return (self.is_maker and self.battle.archived) or any(player.archived for player in own)

    @property
    def may_take_a_seat(self) -> bool:
        return not (self.battle.game.one_seat_each and self.own_seats)

    @property
    def own_seats(self) -> list[str]:
        return [player.seat for player in self.players if player.user_id == self.user_id]

    @cached_property
    def seats(self) -> list[str]:
        playable = self.own_seats + self.free_seats * self.is_maker
        return [seat for seat in self.state.seats if seat in playable]

    def as_shown(self) -> "Sitting":
        """A sealed battle's screen is a spectator's, with nothing to tap."""
        if self.battle.is_sealed:
            self.seats = []
        return self

    def of(self, user_id: str | None) -> "Sitting":
        """For anyone, with the state and the players not read twice."""
        other = Sitting(self.battle, user_id)
        other.state, other.players = self.state, self.players
        return other

    @property
    def seating(self) -> list[tuple[str, str, list[Player]]]:
        """Each seat's id and name, and those who have taken it."""
        seats = self.state.seats.items()
        return [(id, name, [p for p in self.players if p.seat == id]) for id, name in seats]

    @property
    def free_seats(self) -> list[str]:
        computers = self.state.computer_seats
        return [id for id, _, players in self.seating if not players and id not in computers]

    def require_seat(self, seat: str | None) -> str:
        """The seat to act for: this one, or with None any of this person's."""
        if seat is None and self.seats:
            return self.seats[0]
        if seat is None or not self.is_player:
            raise Forbidden("You have no seat in this game, so you can only watch.")
        if seat not in self.seats:
            who = "The computer" if seat in self.state.computer_seats else "Someone else"
            raise Forbidden(f"{who} plays {self.state.seats[seat]}.")
        return seat


@dataclass
class Invitation:
    """The battle's own code opens its free seats. A player's seat code opens that seat too."""

    battle: Battle
    host: Player | None = None

    @property
    def seat(self) -> str | None:
        return self.host.seat if self.host else None


def battle_with(id: str) -> Battle | None:
    """PostgreSQL can't be asked for a NUL."""
    return None if "\0" in id else next(iter(_battles_with(id)), None)


def battle_to_watch(user: User | AnonymousUser, id: str) -> Sitting:
    battle = battle_with(id)
    if battle is not None and (sitting := Sitting(battle, user.pk)).may_watch:
        return sitting
    if battle is not None and user.pk and battle.entries.filter(author=user.pk).exists():
        raise NotFound("You no longer have a seat in this game. To play on, ask for its code.")
    raise NotFound("There is no such battle, or it is private.")


def battle_to_play(user: User | AnonymousUser, id: str) -> Sitting:
    sitting = battle_to_watch(user, id)
    if not sitting.is_player:
        raise Forbidden("You have no seat in this game, so you can only watch.")
    return sitting


def battle_to_rearrange(user: User | AnonymousUser, id: str) -> Sitting:
    sitting = battle_to_play(user, id)
    if sitting.battle.is_arranged:
        raise Forbidden("Its campaign says who plays this battle, and who sees it.")
    return sitting


def battle_to_manage(user: User | AnonymousUser, id: str) -> Sitting:
    sitting = battle_to_rearrange(user, id)
    if not sitting.is_maker:
        raise Forbidden("Only its maker can say who sees this battle.")
    return sitting


def battle_to_rename(user: User | AnonymousUser, id: str) -> Sitting:
    sitting = battle_to_play(user, id)
    if sitting.battle.is_arranged:
        raise Forbidden("Its campaign names this battle.")
    if not sitting.is_maker:
        raise Forbidden("Only its maker can rename this battle. You can archive it.")
    return sitting


def battle_to_delete(user: User | AnonymousUser, id: str) -> Sitting:
    sitting = battle_to_play(user, id)
    if sitting.battle.is_arranged:
        raise Forbidden("Its campaign keeps this battle.")
    if not sitting.is_maker:
        raise Forbidden("Only its maker can delete this battle. You can leave your seat.")
    return sitting


def invitation_with(code: str) -> Invitation:
    letters = "".join(filter(str.isalnum, code.upper()))[: CODE_LENGTH + 1]
    if battle := Battle.objects.filter(code=letters).first():
        return Invitation(battle)
    if host := Player.objects.filter(code=letters).select_related("battle").first():
        return Invitation(host.battle, host)
    raise NotFound("No game has that code. Check it with whoever set the game up.")


def owned_or_joined(owner_id: str, player_id: str) -> QuerySet[Battle]:
    joined = Player.objects.filter(user=player_id).values("battle")
    return Battle.objects.filter(Q(owner=owner_id) | Q(pk__in=joined))


def battles_of(user: User | None) -> QuerySet[Battle]:
    if user is None:
        return Battle.objects.none()
    return owned_or_joined(user.pk, user.pk).defer("state_json")


def usual_name(user: User | None) -> str:
    """The name that they last sat down under, or else their account's."""
    if user is None:
        return ""
    names = user.seats.exclude(name="").order_by("-id").values_list("name", flat=True)
    return names.first() or ("" if user.is_guest else user.username[:NAME_LENGTH])
