"""What the lesson teaches, in order.

A step's words are a rule, with the rulebook's figures, or a fact that is read from the state.
So they hold whatever the dice were, and however the learner came there.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ammo.rules import damage
from battles.monkeys.lesson.field import (
    BREAKERS,
    GRENADIERS,
    GUNNERS,
    IRONBACKS,
    LOOKOUTS,
    SMOKE_THROWER,
    SPARE,
    STUN_THROWER,
)
from battles.monkeys.rules.state import (
    TRACER_BONUS,
    Goal,
    MonkeysState,
    PrimateState,
    SquadState,
)
from battles.monkeys.rules.terrain import COVER
from core.words import counted, signed
from rulebooks.catalogue import Rulebook, Standing

Words = Callable[[MonkeysState, Rulebook], str]

DICE = "The enemy's rolls are scripted."


@dataclass(frozen=True)
class Topic:
    """`standings` are those of what the coach says of `rule`."""

    title: str
    rule: str
    standings: tuple[Standing, ...]


@dataclass(frozen=True)
class Kit:
    """How the weapons of these primates must be for a step to be played."""

    holders: tuple[str, ...]
    ammo: str
    empty: bool = False
    spare: str | None = None


@dataclass(frozen=True)
class Step:
    """`point` is said before it is played, and `outcome` just after."""

    topic: Topic
    goal: Goal
    point: Words
    outcome: Words
    kit: Kit | None = None
    is_first_attack: bool = False


def _moving(state: MonkeysState, book: Rulebook) -> str:
    actions = counted(book.battle.actions, "action")
    return f"Your goal is the flag. A squad has {actions} a turn. The lit ground is one move."


def _cover(state: MonkeysState, book: Rulebook) -> str:
    bonus = signed(book.options.cover_defense)
    return f"Jungle is cover: {bonus} defense, and a weak hit only pins you down."


def _attack(state: MonkeysState, book: Rulebook) -> str:
    return "The number by an enemy is how many are likely to fall."


def _armor(state: MonkeysState, book: Rulebook) -> str:
    armor, rifle, ap = (
        book.armor["heavy-armor"].armor,
        book.weapons["assault-rifle"],
        book.ammo["ap"],
    )
    return (
        f"Ironback Armor {armor} stops a rifle's Damage {rifle.damage}. {ap.name} rounds match it "
        f"with {damage(rifle, ap)}."
    )


def _tracers(state: MonkeysState, book: Rulebook) -> str:
    bonus, gunners = f"{signed(TRACER_BONUS)} Accuracy", state.get(SquadState, GUNNERS).primates
    if any(gunner.can_act and LOOKOUTS in state.marked_by(gunner) for gunner in gunners):
        return f"Tracers now give {bonus}."
    return f"The Gunners' tracers give {bonus} at the same target next round. {DICE}"


def _smoke(state: MonkeysState, book: Rulebook) -> str:
    return "Smoke gives cover from shots into, out of or through it."


def _running_dry(state: MonkeysState, book: Rulebook) -> str:
    die = book.rolls.ammo_holds_from - 1
    return f"A One-Shot grenade is empty once thrown. Most guns run dry on an ammo die of {die}."


def _stun(state: MonkeysState, book: Rulebook) -> str:
    return f"A stun grenade stuns each primate in its blast on a roll of {book.battle.stun_from}+."


def _spares(state: MonkeysState, book: Rulebook) -> str:
    return "A spare is one reload, of any ammo that fits."


def _burning(state: MonkeysState, book: Rulebook) -> str:
    return "Incendiary ammo ignores worn armor."


def _moved(state: MonkeysState, book: Rulebook) -> str:
    return "Good."


def _in_cover(state: MonkeysState, book: Rulebook) -> str:
    grid, gunners = state.require_map(), state.get(SquadState, GUNNERS).standing
    hidden = sum(grid.at(gunner.at) == COVER for gunner in gunners if gunner.at)
    if not hidden:
        return "Not in the jungle, but that will do."
    return f"{'The' if hidden == len(gunners) else 'Some'} Gunners are in the jungle."


def _left(squad: str) -> Words:
    def words(state: MonkeysState, book: Rulebook) -> str:
        enemy = state.get(SquadState, squad)
        if len(enemy.standing) == len(enemy.primates):
            return "Bad luck: no one fell."
        return f"{_some(enemy, len(enemy.standing))} left."

    return words


def _cloud(state: MonkeysState, book: Rulebook) -> str:
    lasts = any(
        cloud.platoon == state.active and cloud.until > state.round for cloud in state.smoke
    )
    return "The smoke lasts through your next turn." if lasts else ""


def _stunned(state: MonkeysState, book: Rulebook) -> str:
    enemy = state.get(SquadState, IRONBACKS)
    stunned = sum(primate.stunned for primate in enemy.standing)
    return f"{_some(enemy, stunned)} stunned{', and will miss a turn' * bool(stunned)}."


def _loaded(thrower: str) -> Words:
    def words(state: MonkeysState, book: Rulebook) -> str:
        primate = state.get(PrimateState, thrower)
        (weapon,) = primate.weapons
        if weapon.empty or weapon.ammo is None:
            return ""
        if weapon.ammo == book.weapons[weapon.weapon].standard:
            return f"{primate.name} is back to standard ammo."
        return f"{primate.name} has the {book.ammo[weapon.ammo].name} ready."

    return words


def _some(squad: SquadState, count: int) -> str:
    return (
        f"1 {squad.name.removesuffix('s')} is"
        if count == 1
        else f"{count or 'No'} {squad.name} are"
    )


_TRACERS = Kit(tuple(f"{GUNNERS}p{number}" for number in (1, 2, 3)), "trc")
_SPARES = Topic("Spares", "M4", ("published",))

STEPS = [
    Step(Topic("Moving", "T4", ("published", "house")), Goal(GRENADIERS, "move"), _moving, _moved),
    Step(Topic("Cover", "A8", ("house",)), Goal(GUNNERS, "move"), _cover, _in_cover),
    Step(
        Topic("An attack", "A9", ("house",)),
        Goal(GUNNERS, "attack", LOOKOUTS),
        _attack,
        _left(LOOKOUTS),
        _TRACERS,
        is_first_attack=True,
    ),
    Step(
        Topic("Armor", "A2", ("published",)),
        Goal(BREAKERS, "attack", IRONBACKS),
        _armor,
        _left(IRONBACKS),
        Kit(tuple(f"{BREAKERS}p{number}" for number in (2, 3, 4)), "ap"),
    ),
    Step(
        Topic("Tracers", "effect-tracer", ("published",)),
        Goal(GUNNERS, "attack", LOOKOUTS, marked=True),
        _tracers,
        _left(LOOKOUTS),
        _TRACERS,
    ),
    Step(
        Topic("Smoke", "effect-obscuring-smoke", ("published",)),
        Goal(BREAKERS, "attack", shooter=SMOKE_THROWER),
        _smoke,
        _cloud,
        Kit((SMOKE_THROWER,), "smoke-grenade"),
    ),
    Step(
        Topic("Running dry", "A10", ("published", "house")),
        Goal(BREAKERS, "reload"),
        _running_dry,
        _loaded(SMOKE_THROWER),
        Kit((SMOKE_THROWER,), "smoke-grenade", empty=True),
    ),
    Step(
        Topic("Stun", "effect-stun", ("published",)),
        Goal(GRENADIERS, "attack", IRONBACKS, STUN_THROWER),
        _stun,
        _stunned,
        Kit((STUN_THROWER,), "stun-grenade", spare=SPARE),
    ),
    Step(
        _SPARES,
        Goal(GRENADIERS, "reload"),
        _spares,
        _loaded(STUN_THROWER),
        Kit((STUN_THROWER,), "stun-grenade", empty=True, spare=SPARE),
    ),
    Step(
        _SPARES,
        Goal(GRENADIERS, "attack", IRONBACKS, STUN_THROWER),
        _burning,
        _left(IRONBACKS),
        Kit((STUN_THROWER,), SPARE),
    ),
]
WINNING = Topic("Winning", "scenarios", ("published", "house"))
"""It comes after the last step, and ends with the battle."""
TOPICS = [*dict.fromkeys(step.topic for step in STEPS), WINNING]
GOALS = [step.goal for step in STEPS]


def step_of(state: MonkeysState) -> Step | None:
    """None once only the flag is left to take."""
    return STEPS[state.lesson.met] if state.lesson and state.lesson.met < len(STEPS) else None
