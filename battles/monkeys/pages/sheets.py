"""The sheet that the address asks for."""

from collections import Counter

from django.http import QueryDict

from ammo.rules import fitting_ammo
from battles import computer, log
from battles.access import Sitting
from battles.monkeys.pages.aftermath import injury_ticks
from battles.monkeys.pages.attack_sheet import AttackSheet, Tick, officers
from battles.monkeys.pages.squads import Gun, face_of, has_tracer
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.choices import GetInOrOut
from battles.monkeys.rules.conditions import condition_of, conditions_for
from battles.monkeys.rules.events.fighting import Attacked
from battles.monkeys.rules.firing import Attack, RecordAttack, ammo_die_matters
from battles.monkeys.rules.morale import morale_outcome, nerve
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.plan import armor_against
from battles.monkeys.rules.shot import FACES
from battles.monkeys.rules.state import (
    Cloud,
    MonkeysState,
    PlatoonState,
    PrimateState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.talents import platoon_talents
from battles.monkeys.wording import CONDITIONS, PILES, shot_result, until
from core.errors import Problem
from core.shapes import whole_number
from core.words import signed
from roster.rules.troop import LEADERS, ROLE_NAMES
from rulebooks.catalogue import Item, Rulebook
from rulebooks.wording import line, vehicle_stats, weapon_stats

FOLDER = "monkeys/sheets"
ENTRIES_REMEMBERED = 60


class Fighter:
    def __init__(self, unit: UnitState, state: MonkeysState, book: Rulebook) -> None:
        self.unit, self.condition, self.ride = unit, condition_of(unit), state.ride_of(unit)
        self.condition_name = CONDITIONS[self.condition]
        self.guns = [Gun.of(weapon, state, book) for weapon in unit.weapons]
        self.has_tracer = has_tracer(unit, state)
        self.face, self.rank = face_of([unit]), ""
        if isinstance(unit, PrimateState):
            rank = ROLE_NAMES[unit.role]
            self.rank = rank if unit.role in LEADERS and rank not in unit.name else ""


class SquadSheet:
    template = f"{FOLDER}/squad.html"

    def __init__(
        self, state: MonkeysState, book: Rulebook, squad: SquadState, is_own: bool, offered: Offered
    ) -> None:
        self.squad, self.is_own, self.platoon = squad, is_own, state.platoon_name(squad.platoon)
        self.fighters = [Fighter(unit, state, book) for unit in squad.units]
        self.talents = [(o, book.talents[key]) for o, key in platoon_talents(state, squad)]
        self.actions_left = max(0, actions_left(squad, book))
        self.action_counts = range(book.battle.actions + 2)
        choices = offered.to(squad, GetInOrOut)
        rides = (ride for choice in choices for ride in choice.rides(state, book))
        self.rides = [(r.vehicle, state.squad_of(r.vehicle), r.boarding, r.inside) for r in rides]


class FighterSheet:
    template = f"{FOLDER}/fighter.html"

    def __init__(
        self, state: MonkeysState, book: Rulebook, unit: UnitState, is_theirs: bool
    ) -> None:
        self.fighter = Fighter(unit, state, book)
        self.is_own = is_theirs and state.status == "playing"
        self.may_set_injuries = is_theirs and state.status == "finished" and unit.status == "wia"
        if self.may_set_injuries and isinstance(unit, PrimateState):
            self.injuries = injury_ticks(unit, book)
        self.conditions = [(name, CONDITIONS[name]) for name in conditions_for(unit)]
        self.piles, self.next_round = PILES, state.round + 1
        self.guns = [self._gun(weapon, state, book) for weapon in unit.weapons]
        side = state.side_of(unit)
        self.enemies = [
            (target.id, f"{target.name} of {state.platoon_name(squad.platoon)}")
            for squad in state.squads
            if state.side_of(squad) != side
            for target in list[SquadState | VehicleState]([squad, *squad.vehicles])
        ]
        if unit.until is not None:
            self.ends, self.longer = (
                until(state, state.platoon_of(unit).id, unit.until),
                unit.until + 1,
            )
        if isinstance(unit, PrimateState):
            self.kind: Item = book.species[unit.species]
            self.stats = line(
                f"Accuracy {signed(unit.accuracy)}",
                f"Size {unit.size}",
                f"Armor {armor_against(unit, frozenset(), book)}",
                f"Speed {unit.speed}",
                f"Morale {signed(unit.morale)}",
                *(book.talents[key].name for key in unit.talents),
                *(book.injuries[key].name for key in unit.old_injuries),
            )
            friends = (squad for squad in state.squads if state.side_of(squad) == side)
            vehicles = (v for squad in friends for v in squad.vehicles if v.is_standing)
            self.rides = [v for v in vehicles if book.vehicles[v.vehicle].passengers]
        elif isinstance(unit, VehicleState):
            self.kind = book.vehicles[unit.vehicle]
            self.stats = vehicle_stats(book.vehicles[unit.vehicle], book)
            self.passengers = [rider.name for rider in state.passengers(unit)]

    @staticmethod
    def _gun(weapon: WeaponState, state: MonkeysState, book: Rulebook) -> dict[str, object]:
        """`loads` has each ammo that fits, and how many spares of it there are."""
        kind, spares = book.weapons[weapon.weapon], Counter(weapon.spares)
        loads = [(key, spares[key]) for key in dict.fromkeys([*fitting_ammo(kind, book), *spares])]
        gun, stats = Gun.of(weapon, state, book), weapon_stats(kind, book)
        return {"gun": gun, "weapon": weapon, "kind": kind, "stats": stats, "loads": loads}


class MoraleSheet:
    template = f"{FOLDER}/morale.html"

    def __init__(
        self, state: MonkeysState, book: Rulebook, squad: SquadState, form: QueryDict
    ) -> None:
        self.squad, self.officers = squad, officers(state, squad, "morale", form, book)
        self.nerve = nerve(state, squad, [o.piece.id for o in self.officers if o.chosen], book)
        self.faces = [(face, morale_outcome(face + self.nerve.morale, book)) for face in FACES]


class SmokeSheet:
    """Where a cloud is: one that a weapon or a platoon is about to make, or one that stands."""

    template = f"{FOLDER}/smoke.html"

    def __init__(
        self,
        state: MonkeysState,
        book: Rulebook,
        source: WeaponState | PlatoonState | Cloud,
        form: QueryDict,
    ) -> None:
        self.id, inside, self.at = source.id, form.getlist("squads"), form.getlist("at")
        if isinstance(source, Cloud):
            self.cloud, inside, self.at = source, source.squads, list(map(str, source.at or ()))
            self.ends = until(state, source.platoon, source.until)
        else:
            self.is_fired = isinstance(source, WeaponState)
            self.has_ammo_die = isinstance(source, WeaponState) and ammo_die_matters([source], book)
            platoon = state.platoon_of(source).id if isinstance(source, WeaponState) else source.id
            self.ends = until(state, platoon, state.next_turn(platoon))
        self.platoons = [
            (state.platoon_name(platoon.id), [Tick(s, s.id in inside) for s in platoon.squads])
            for platoon in state.platoons
        ]


class ResultSheet:
    """What a roll did, die by die."""

    template = f"{FOLDER}/result.html"

    def __init__(self, state: MonkeysState, entry: log.LogEntry, attack: Attacked) -> None:
        self.entry, self.attack = entry, attack
        self.shots = [(state.pieces[s.primate].name, s, shot_result(s)) for s in attack.shots]
        self.headline, self.after = entry.text[0], entry.text[1 + len(attack.shots) :]


class HintSheet:
    template = f"{FOLDER}/hint.html"

    def __init__(self, sitting: Sitting) -> None:
        try:
            self.decision = computer.hint(sitting)
        except Problem as problem:
            self.why_not = problem.plain


def sheet_for(
    sitting: Sitting, state: MonkeysState, query: QueryDict, form: QueryDict
) -> object | None:
    """`form` holds what the player has already filled in."""
    book = sitting.battle.book
    is_playing = bool(sitting.seats) and state.status == "playing"
    kind = next((k for k in ("unit", "squad", "attack", "smoke", "morale") if k in query), "")
    piece = state.pieces.get(query.get(kind, ""))
    side = piece and (piece.side if isinstance(piece, PlatoonState) else state.side_of(piece))
    is_own = is_playing and side in sitting.seats
    match kind, piece:
        case "unit", UnitState():
            return FighterSheet(state, book, piece, side in sitting.seats)
        case "squad", SquadState():
            return SquadSheet(state, book, piece, is_own, Offered(state, sitting.seats, book))
        case "attack", (SquadState() | WeaponState()) if is_own:
            return AttackSheet(state, book, piece, form, _last_attack_was_by_hand(sitting))
        case "smoke", (WeaponState() | PlatoonState()) if is_own:
            return SmokeSheet(state, book, piece, form)
        case "morale", SquadState() if is_own and piece.standing:
            return MoraleSheet(state, book, piece, form)
    if "hint" in query and is_playing:
        return HintSheet(sitting)
    if "points" in query and state.points:
        return {"template": f"{FOLDER}/points.html", "may_change": is_playing}
    if cloud := next((c for c in state.smoke if is_playing and c.id == query.get("cloud")), None):
        return SmokeSheet(state, book, cloud, form)
    return _result(sitting, state, query.get("entry", ""))


def _result(sitting: Sitting, state: MonkeysState, seq: str) -> ResultSheet | None:
    if number := whole_number(seq):
        for entry in log.narrated(sitting, sitting.entry_at(number)):
            for event in entry.events:
                if isinstance(event, Attacked):
                    return ResultSheet(state, entry, event)
    return None


def _last_attack_was_by_hand(sitting: Sitting) -> bool:
    battle = sitting.battle
    own = sitting.entries.filter(author=sitting.user_id, seq__gt=battle.seq - ENTRIES_REMEMBERED)
    commands = (entry.record(battle.game).command for entry in own.order_by("-seq"))
    last = next((c for c in commands if isinstance(c, Attack | RecordAttack)), None)
    return isinstance(last, RecordAttack)
