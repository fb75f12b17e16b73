"""Where a game of Project: ELITE stands. Times are milliseconds since 1970, by the server."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from battles.engine import State, Status
from battles.grid import Grid, Square
from core.errors import Malformed, Refusal
from core.shapes import Shape, unknown
from core.words import listed, nearest
from rulebooks.catalogue import Die

MOST_HEROES = 6
ACTION_DICE = 4
ACTION_PHASE_MS = 120_000
ROUNDS = 8
WALL = "b"

Face = Literal["move", "search", "weapon", "hand", "wrench", "alien"]
Slot = Literal["move", "search", "weapon", "hand", "wrench", "any"]
Phase = Literal["setup", "event", "spawning", "action", "activation", "end"]


class Card(Shape):
    """A weapon's figures (E12). With `locks`, its dice stay on it until the round ends."""

    dice: Annotated[list[Slot], Meta(max_length=ACTION_DICE)] = []
    range: Annotated[int, Meta(ge=0, le=99)] | None = None
    hit_dice: Annotated[int, Meta(ge=0, le=20)] | None = None
    to_hit: Die | None = None
    locks: bool = False

    @property
    def slots(self) -> list[Slot]:
        return self.dice or ["weapon"]


class HeroWeapon(Struct):
    """A basic weapon has no tokens, and needs none. `hit_dice` are those that it last rolled."""

    id: str
    name: str
    basic: bool
    tokens: int
    card: Card = field(default_factory=Card)
    locked: bool = False
    hit_dice: list[int] = []

    @property
    def is_dry(self) -> bool:
        return not self.basic and self.tokens == 0


class ActionDie(Struct):
    """It has no `face` until it is rolled, and none once it is spent."""

    face: Face | None = None
    held: Literal["locked", "lost"] | None = None


class Hero(Struct):
    id: str
    name: str
    weapons: list[HeroWeapon] = []
    wounds: int = 0
    dice: list[ActionDie] = field(default_factory=lambda: [ActionDie() for _ in range(ACTION_DICE)])
    at: Square | None = None

    @property
    def is_dry(self) -> bool:
        return any(weapon.is_dry for weapon in self.weapons)

    @property
    def has_alien(self) -> bool:
        return any(die.face == "alien" for die in self.dice)

    @property
    def lost_dice(self) -> int:
        return sum(die.held == "lost" for die in self.dice)


class Clock(Struct):
    """`left` is as of `since`, when it was last started. While it stands, `since` is null."""

    left: int = ACTION_PHASE_MS
    since: int | None = None
    used: bool = False

    def left_at(self, now: int) -> int:
        return max(0, self.left - (0 if self.since is None else max(0, now - self.since)))

    def is_running(self, now: int) -> bool:
        return self.since is not None and self.left_at(now) > 0


class TableOptions(Struct):
    four_way: bool = False
    """Next to means four spaces, and not eight (E7)."""
    refill_teammate: bool = False
    """A Search next to a crate may refill a teammate instead (E8)."""
    app_dice: bool = False
    """On the board, Bandolier rolls the dice and each action spends them."""


class Board(Struct):
    grid: Grid
    start: Square
    crates: list[Square]


class EliteState(State):
    heroes: list[Hero] = []
    round: int = 1
    phase: Phase = "setup"
    clock: Clock = field(default_factory=Clock)
    search_forbidden: bool = False
    options: TableOptions = field(default_factory=TableOptions)
    board: Board | None = None
    won: bool | None = None

    @property
    def status(self) -> Status:
        return "playing" if self.won is None else "finished"

    @property
    def title(self) -> str:
        return listed(hero.name for hero in self.heroes)

    @property
    def seats(self) -> dict[str, str]:
        return {hero.id: hero.name for hero in self.heroes}

    @property
    def turn(self) -> str:
        return f"{self.round}{self.phase}"

    @property
    def uses_dice(self) -> bool:
        return self.board is not None and self.options.app_dice

    def hero(self, id: str, path: str = "/hero") -> Hero:
        for hero in self.heroes:
            if hero.id == id:
                return hero
        raise unknown("hero", id, self.seats, path)

    def holding(self, id: str) -> tuple[Hero, HeroWeapon]:
        for hero in self.heroes:
            for weapon in hero.weapons:
                if weapon.id == id:
                    return hero, weapon
        held = (weapon.id for hero in self.heroes for weapon in hero.weapons)
        raise Malformed("No hero holds that weapon.", path="/weapon", nearest=nearest(id, held))

    def require_board(self) -> Board:
        if self.board is None:
            raise Refusal("no-board", "This game is played on the real board.")
        return self.board
