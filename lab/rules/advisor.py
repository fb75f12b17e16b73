"""The loads that add the most expected casualties for the scrap that a troop has left."""

from msgspec import Struct

from battles.monkeys.rules.muster import Injuries
from battles.monkeys.rules.state import MonkeysState, SquadState, WeaponState
from lab.rules.arming import Arming, Figures
from lab.rules.gunnery import Gunnery, attacks_of
from lab.rules.search import MARGIN, Choice, best_within
from lab.rules.setup import facing
from lab.rules.waste import Waste, squad_title, waste
from roster.rules.appraisal import appraise
from roster.rules.edits.gear import Load
from roster.rules.troop import Troop, carried
from rulebooks.catalogue import Rulebook, scrap

TRIES = 1200
"""Shared among a troop's attacks. A small troop's are then all tried."""
FEWEST_TRIES = 20


class Loading(Struct):
    count: int
    weapon: str
    ammo: str
    holders: list[str]


class Proposal(Struct):
    """For one attack of one squad. A `cost` below zero is a refund."""

    squad: str
    name: str
    loadings: list[Loading]
    cost: float
    before: Figures
    after: Figures

    @property
    def gain(self) -> float:
        return self.after.casualties - self.before.casualties


class Advice(Struct):
    """Casualties are for every squad firing once, averaged over the enemy's squads.

    `loads` are for the edit `set_loads`. `kept` counts the special loads that it left alone.
    """

    scrap_left: float
    cost: float
    before: float
    after: float
    proposals: list[Proposal]
    loads: list[Load]
    waste: list[Waste]
    kept: int = 0

    @property
    def gain(self) -> float:
        return self.after - self.before


def advise(
    troop: Troop,
    enemy: Troop,
    book: Rulebook,
    cover: bool = False,
    rethink: bool = False,
    injuries: Injuries | None = None,
) -> Advice:
    """With `rethink`, loads that were bought only to do harm may be changed too."""
    state, left = facing(troop, enemy, book, injuries), appraise(troop, book).left
    own = [squad for squad in state.squads if state.side_of(squad) == "a"]
    gunnery = Gunnery(state, state.squads[len(own) :], cover, book)
    attacks = [
        Arming(state, w, gunnery, book, rethink) for squad in own for w in attacks_of(squad, book)
    ]
    budget = max(0, scrap(left + sum(attack.refund for attack in attacks)))
    distinct = {attack.signature: attack for attack in attacks}
    tries = max(FEWEST_TRIES, TRIES // max(1, sum(len(a.present) > 1 for a in distinct.values())))
    menus = {signature: attack.offers(budget, tries) for signature, attack in distinct.items()}
    choices = best_within([menus[attack.signature] for attack in attacks], budget)
    before = sum(gunnery.mean(attack.present) for attack in attacks)
    advice = Advice(left, 0, before, before, [], [], [], sum(a.kept for a in attacks))
    after = sum(gunnery.mean(a.shares(choice)) for a, choice in zip(attacks, choices, strict=True))
    places = _places(troop, own)
    for attack, choice in zip(attacks, choices, strict=True) if after > before + MARGIN else ():
        if changes := attack.changes(choice):
            advice.proposals.append(_proposal(state, attack, choice, changes, places))
            advice.loads += (Load(places[w.id][1], ammo, places[w.id][2]) for w, ammo in changes)
            advice.after = after
    advice.cost = scrap(sum(proposal.cost for proposal in advice.proposals))
    advice.proposals.sort(key=lambda proposal: -proposal.gain)
    advice.waste = waste(state, own, [attack.present for attack in attacks], gunnery, book)
    return advice


def _places(troop: Troop, own: list[SquadState]) -> dict[str, tuple[str, str, int]]:
    """The squad, holder and slot in the troop of each weapon in the battle."""
    return {
        weapon.id: (squad.id, unit.id, slot)
        for squad, mustered in zip(troop.squads, own, strict=True)
        for unit, fighter in zip(squad.units, mustered.units, strict=True)
        for (slot, _), weapon in zip(carried(unit), fighter.weapons, strict=True)
    }


def _proposal(
    state: MonkeysState,
    attack: Arming,
    choice: Choice,
    changes: list[tuple[WeaponState, str]],
    places: dict[str, tuple[str, str, int]],
) -> Proposal:
    holders: dict[tuple[str, str], list[str]] = {}
    for weapon, ammo in changes:
        holders.setdefault((weapon.weapon, ammo), []).append(state.holder(weapon).name)
    shares = attack.shares(choice)
    return Proposal(
        squad=places[changes[0][0].id][0],
        name=squad_title(state, attack.squad),
        loadings=[Loading(len(names), *key, names) for key, names in holders.items()],
        cost=scrap(sum(map(attack.price, shares)) - sum(map(attack.price, attack.present))),
        before=attack.figures(attack.present),
        after=attack.figures(shares),
    )
