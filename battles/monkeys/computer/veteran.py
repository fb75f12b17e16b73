"""The veteran weighs each way to spend a squad's actions, in scrap, and takes the first step of the
best. It weighs again after each step, and so answers how the dice fell."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ammo.rules import makes_smoke
from battles.grid import Square, distance, enters_circle
from battles.monkeys.computer.firepower import Firepower, Group
from battles.monkeys.computer.goals import Goals
from battles.monkeys.computer.ground import STRETCH, Ground, Spot
from battles.monkeys.computer.player import Player
from battles.monkeys.computer.riding import riding_ideas
from battles.monkeys.computer.shooting import Gunner
from battles.monkeys.rules.actions import actions_left, last_action
from battles.monkeys.rules.choices import Fire, LaySmoke
from battles.monkeys.rules.escape import Escape
from battles.monkeys.rules.firing import Smoke
from battles.monkeys.rules.marching import (
    NEAR_LEADER,
    disc,
    march,
    nearest,
    on_foot,
    reach,
    standing_squares,
)
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.plan import weapon_effects
from battles.monkeys.rules.reloading import Reload, ReloadSquad, plain_reloads
from battles.monkeys.rules.scenario import HOLDING_RANGE
from battles.monkeys.rules.state import MonkeysState, SquadState, UnitState
from battles.monkeys.rules.talents import SpecialOrder, orderer
from battles.monkeys.rules.terrain import BLOCKING, COVER, in_range
from battles.options import Decision
from core.words import listed
from rulebooks.catalogue import Rulebook

WORTH_A_MOVE = 0.5


class Veteran(Player):
    def __init__(self, side: str, book: Rulebook) -> None:
        super().__init__(side, book)
        self._firepower = Firepower(book)

    def in_order(self, state: MonkeysState, squads: list[SquadState]) -> list[SquadState]:
        """The nearest to a point go first. Smoke goes last, to where the others have ended up."""

        def place(squad: SquadState) -> tuple[bool, int]:
            weapons = (w for unit in squad.units if unit.can_act for w in unit.weapons)
            has_smoke = any(makes_smoke(weapon_effects(w, self.book)) for w in weapons if w.ammo)
            squares = [unit.at for unit in on_foot(squad)[:1] if unit.at]
            gaps = (distance(at, p.at) for at in squares for p in state.points if p.at)
            return has_smoke, min(gaps, default=999)

        return sorted(squads, key=place)

    def squad_ideas(
        self, state: MonkeysState, squad: SquadState, offered: Offered
    ) -> Iterator[Decision]:
        has_action = actions_left(squad, self.book) > 0
        if has_action or last_action(squad, "attack") or last_action(squad, "reload"):
            yield from _Orders(state, squad, offered, self._firepower).ideas()


class _Mover(Struct):
    """One of a squad's groups, the spot that it is on, and those that it could go to."""

    units: list[UnitState]
    goals: Goals
    here: Spot
    spots: list[Spot]


class _Orders:
    """For one squad's next command."""

    def __init__(
        self, state: MonkeysState, squad: SquadState, offered: Offered, firepower: Firepower
    ) -> None:
        self._state, self._squad, self._offered = state, squad, offered
        self._firepower, self._book, self._grid = firepower, firepower.book, state.require_map()
        self._side, self._actions = state.side_of(squad), actions_left(squad, firepower.book)
        self._enemies = firepower.groups(state, state.other_side(self._side))
        self._own = firepower.groups_of(state, squad)
        self._gunner = Gunner(state, squad, self._own, self._enemies, firepower)

    def ideas(self) -> Iterator[Decision]:
        state, squad, offered = self._state, self._squad, self._offered
        choices = offered.to(squad, Fire)
        yield from (shot.decision for shot in self._gunner.follow_up(choices)[:1])
        reloads, restored = self._reloads()
        if last_action(squad, "reload"):
            yield from reloads
        if self._actions <= 0:
            return
        yield from (Decision(e, "It can get off the board now.") for e in offered.to(squad, Escape))
        yield from riding_ideas(state, squad, offered, self._book)

        friends = self._firepower.groups(state, self._side)
        shots = self._gunner.best_action(choices)
        fire, (smoke, shelter) = sum(shot.worth for shot in shots), self._smoke(friends)
        # A reload is worth the fire that it restores, in this turn and the next.
        deeds = [(fire, [shot.decision for shot in shots[:1]]), (shelter, smoke)]
        deeds.append((restored * (1.0 if self._actions > 1 else 0.7), reloads))
        deeds.sort(key=lambda deed: -deed[0])
        best = deeds[0][0]

        movers = [mover for group in self._own if (mover := self._mover(group))]
        staying = best + (self._actions - 1) * max(fire, deeds[1][0])
        going, spots = self._best_move(movers, bool(offered.to(squad, LaySmoke)))
        # To act first and move afterwards, it must have an action to spare.
        retiring = self._best_move_last(movers) + best if self._actions > 1 and best else 0
        if going > max(staying, retiring) + WORTH_A_MOVE:
            yield from self._moves(movers, spots)
        for worth, decisions in deeds:
            yield from decisions if worth > 0 else ()
        yield from self._special_orders(friends)

    def _mover(self, group: Group) -> _Mover | None:
        units: list[UnitState] = [*group.victims] if group.is_vehicle else on_foot(self._squad)
        if not units or not units[0].can_act or not units[0].at:
            return None
        ground = Ground(self._state, group, self._enemies, self._firepower)
        goals = Goals(self._state, group, ground.prey)
        taken = self._grid.bitmap.bits(standing_squares(self._state, but=units[:1]))
        here = ground.spot(group.at, 0, max(goals.worth_of(u.at) for u in units if u.at))
        return _Mover(units, goals, here, list(ground.spots(units[0], goals, self._actions, taken)))

    def _best_move(self, movers: list[_Mover], has_smoke: bool) -> tuple[float, list[Spot]]:
        """What moving now would gain, with the other actions spent after, and where each goes."""
        plans = []
        for moves in range(1, min(self._actions, 2) + 1):
            after = self._actions - moves

            def gain(spot: Spot, after: int = after) -> float:
                shelter = spot.smoke * has_smoke
                return spot.worth + (
                    max(spot.fire, shelter) + (after - 1) * spot.fire if after else 0
                )

            spots = [
                max([m.here, *(spot for spot in m.spots if spot.moves <= moves)], key=gain)
                for m in movers
            ]
            if any(spot.moves == moves for spot in spots):
                plans.append((sum(map(gain, spots)) - sum(m.here.worth for m in movers), spots))
        return max(plans, key=lambda plan: plan[0], default=(0, []))

    @staticmethod
    def _best_move_last(movers: list[_Mover]) -> float:
        gains = ([s.worth - m.here.worth for s in m.spots if s.moves == 1] for m in movers)
        return sum(max([0, *each]) for each in gains)

    def _moves(self, movers: list[_Mover], spots: list[Spot]) -> Iterator[Decision]:
        """All of its groups together, or failing that its vehicles alone."""
        going = [(mover, spot) for mover, spot in zip(movers, spots, strict=True) if spot.moves]
        for party in (going, going[1:]):
            to: dict[str, Square] = {}
            for mover, spot in party:
                taken = standing_squares(self._state, but=mover.units) | set(to.values())
                to |= self._march(mover, spot, taken)
            if to:
                yield Decision(MoveSquad(squad=self._squad.id, to=to), self._why_move(*party[0]))

    def _march(self, mover: _Mover, spot: Spot, taken: set[Square]) -> dict[str, Square]:
        """If the squad stops short of a point that the spot counted on, a runner goes on to it."""
        grid, bitmap = self._grid, self._grid.bitmap
        to = march(grid, mover.units, spot.at, taken)
        point = mover.goals.point_held_from(spot.at, STRETCH)
        ends = [at for unit in mover.units if (at := to.get(unit.id, unit.at))]
        is_counted_on = spot.goal > mover.goals.worth_of(
            spot.at
        ) or point is mover.goals.point_held_from(spot.at)
        if point and point.at and is_counted_on and not any(map(mover.goals.point_held_from, ends)):
            beside = disc(bitmap, point.at, HOLDING_RANGE) & disc(bitmap, ends[0], NEAR_LEADER)
            beside &= ~bitmap.bits([*taken, *ends]) & ~bitmap.of(BLOCKING)
            for runner in reversed(mover.units[1:]):
                if squares := beside & reach(grid, runner, runner.speed):
                    return to | {runner.id: nearest(grid, runner, squares, point.at)}
            return march(grid, mover.units, point.at, taken)
        return to

    def _why_move(self, mover: _Mover, spot: Spot) -> str:
        point, is_afoot = (
            mover.goals.point_held_from(spot.at, STRETCH),
            mover.units[0] in self._squad.primates,
        )
        gains = [
            point
            and f"{'contests' if point.holder not in (None, self._side) else 'holds'} {point.name}",
            is_afoot and self._grid.at(spot.at) == COVER and "is in cover",
            spot.fire > mover.here.fire and "has a better shot",
            spot.danger < mover.here.danger * 0.8 and "is under less fire",
        ]
        reasons = listed(gain for gain in gains if isinstance(gain, str)) or "is nearer its goal"
        return f"{'After a second move' if spot.moves > 1 else 'There'} it {reasons}."

    def _reloads(self) -> tuple[list[Decision], float]:
        """With the worth of the fire that they restore."""
        squad = self._squad
        chosen = self._gunner.reloads(self._offered.to(squad, Reload))
        decisions = [
            Decision(
                reload, f"A spare {self._book.ammo[reload.spare].label} suits this enemy best."
            )
            if reload.spare
            else Decision(reload, "The weapon is empty.")
            for reload, _ in chosen
        ]
        restored = sum(worth for _, worth in chosen)
        for together in self._offered.to(squad, ReloadSquad):
            decisions.append(Decision(together, "Its weapons are empty."))
            for weapon in plain_reloads(squad, self._book):
                standard = self._book.weapons[weapon.weapon].standard
                restored += self._gunner.worth_loaded(replace(weapon, ammo=standard))
        return decisions, restored

    def _smoke(self, friends: list[Group]) -> tuple[list[Decision], float]:
        """Over the squad in range that it would spare the most."""
        best: tuple[list[Decision], float] = [], 0
        for choice in self._offered.to(self._squad, LaySmoke):
            here = self._state.position(self._state.holder(choice.weapon))
            band = self._book.weapons[choice.weapon.weapon].range
            for group in friends:
                if here and not group.is_vehicle and in_range(band, here, group.at, self._book):
                    ground = Ground(self._state, group, self._enemies, self._firepower)
                    spot = ground.spot(group.at, 0, 0)
                    at, share = _cloud_over(group, self._book.battle.smoke_width)
                    if (worth := share * spot.smoke) > max(best[1], 1):
                        reason = f"{group.target.name} is under fire, and smoke shelters it."
                        best = [Decision(Smoke(weapon=choice.weapon.id, at=at), reason)], worth
        return best

    def _special_orders(self, friends: list[Group]) -> Iterator[Decision]:
        """An officer with nothing to do gives the action to a squad that has a shot."""
        for order in self._offered.anywhere(SpecialOrder):
            other = order.chosen(self._state)
            officer = orderer(self._state, other)
            for group in friends if officer and officer.squad == self._squad.id else ():
                ground = Ground(self._state, group, self._enemies, self._firepower)
                if group.target is other and ground.spot(group.at, 0, 0).fire > 1:
                    yield Decision(order, f"{other.name} has a shot, and the officer has none.")


def _cloud_over(group: Group, width: int) -> tuple[Square, float]:
    """The center that has the most of it inside, and their share."""
    (x, y), squares = group.at, [unit.at for unit in group.victims if unit.at]
    centers = ((x + dx, y + dy) for dx in (0, 1, -1, 2) for dy in (0, 1, -1, 2))
    inside = {c: sum(enters_circle(at, at, c, width) for at in squares) for c in centers}
    center = max(inside, key=inside.__getitem__)
    return center, inside[center] / len(squares)
