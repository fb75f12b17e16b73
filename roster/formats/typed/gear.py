"""Turns what a stack was given into its weapons, their loads, its armor and its talents."""

from typing import Any

from ammo.rules import fitting_ammo
from roster.formats.draft import Draft
from roster.formats.typed.stacks import Grant, Stack
from roster.formats.typed.tokens import Token
from roster.rules.troop import MOST_WEAPONS

Weapon = dict[str, Any]


def key_of(draft: Draft, token: Token, likely: list[str] | None = None) -> str:
    """Of the entries that it may name, the `likely` ones are all that count, if it has any."""
    keys = [key for section, key in token.terms if section == token.kind]
    keys = [key for key in keys if key in (likely or [])] or keys
    entries = getattr(draft.book, token.kind)
    choices = {key: entries[key].name for key in keys}
    return draft.choose(token.text, choices) if len(keys) > 1 else keys[0]


class Outfit:
    """`usual` has the weapon that comes with a primate, or with each mount of a vehicle."""

    def __init__(self, draft: Draft, stack: Stack, usual: list[str | None]) -> None:
        self.draft, self.book, self.stack, self.usual = draft, draft.book, stack, usual
        self.named: list[Weapon | None] = []
        self.issued: list[Weapon | None] = [_weapon(key) if key else None for key in usual]
        self.latest: list[Weapon] = []
        """The copies of the weapon that was named last."""
        self.worn: dict[str, list[str]] = {"armor": [], "talents": []}
        self.is_unarmed = self.is_added = self.uses_issued = self.has_thrown = False

    def fields(self, shared: list[Grant]) -> dict[str, Any]:
        for grant in self._in_order([*shared, *self.stack.grants]):
            self.draft.line = grant.line
            self._take(grant)
        self.draft.line = self.stack.line
        if not (self.named or self.is_unarmed or self.uses_issued):
            return dict(self.worn)
        weapons = self._mounted() if self.stack.is_vehicle else self._carried()
        for weapon in filter(None, weapons):
            weapon.pop("is_general", None)
        return self.worn | {"weapons": weapons}

    def _in_order(self, grants: list[Grant]) -> list[Grant]:
        """A weapon of its own takes the place of its group's, and the group's other gear."""
        general, own = ([g for g in grants if g.is_general is flag] for flag in (True, False))
        if not any(self._is_main(grant) for grant in own):
            return sorted(general, key=lambda grant: not self._is_main(grant)) + own
        return own + [grant for grant in general if not self._is_main(grant)]

    def _is_main(self, grant: Grant) -> bool:
        is_weapon = grant.token.kind == "weapons"
        return is_weapon and not self._is_extra(grant.token.terms[0][1], grant.is_added)

    def _is_extra(self, key: str, is_added: bool) -> bool:
        """Whether it is the kind of weapon that is carried beside another."""
        weapon = self.book.weapons[key]
        is_grenade = weapon.size <= 1 and "one-shot" in weapon.features
        return is_grenade or (is_added and self._may_be_extra(key))

    def _may_be_extra(self, key: str) -> bool:
        return self.book.weapons[key].size <= 1 or self.book.weapons[key].standard is None

    def _take(self, grant: Grant) -> None:
        token = grant.token
        if token.kind == "unarmed":
            self.is_unarmed = True
            self.named += [None] * self.stack.is_vehicle
        elif token.kind == "empty":
            self.named += [None] * self.stack.is_vehicle
        elif token.kind == "weapons":
            key = key_of(self.draft, token, [key for key in self.usual if key])
            self.is_added |= grant.is_added and not self.named
            self._arm(key, grant.copies)
        elif token.kind == "ammo":
            self._load(grant)
        elif token.kind == "accessories":
            key = key_of(self.draft, token)
            big = (w for w in self._held() if self.book.weapons[w["weapon"]].size > 1)
            for weapon in self._with_its_copies(next(big, None) or next(iter(self._held()), None)):
                weapon["accessories"] += [key] * grant.copies
        else:
            self.worn[token.kind] += [key_of(self.draft, token)] * grant.copies

    def _arm(self, key: str, copies: int) -> None:
        self.latest = [_weapon(key) for _ in range(min(copies, MOST_WEAPONS + 1))]
        self.named += self.latest

    def _held(self) -> list[Weapon]:
        """The latest first, and then those that it may still keep."""
        named = [weapon for weapon in self.named[-MOST_WEAPONS:] if weapon][::-1]
        has_main = any(not self._is_extra(w["weapon"], self.is_added) for w in named)
        keeps_issued = self.stack.is_vehicle or not (has_main or self.is_unarmed)
        return named + [weapon for weapon in self.issued if weapon and keeps_issued]

    def _with_its_copies(self, weapon: Weapon | None) -> list[Weapon]:
        if weapon is None:
            self.draft.fail("There is ammo or an accessory, but no weapon for it.")
            return []
        self.uses_issued |= any(weapon is each for each in self.issued)
        return self.latest if any(weapon is each for each in self.latest) else [weapon]

    def _load(self, grant: Grant) -> None:
        keys, held = [key for _, key in grant.token.terms], self._held()
        if self.has_thrown and not grant.is_spare:
            held = [w for w in held if not self._is_extra(w["weapon"], is_added=False)]
        weapon = next((w for w in held if not keys or set(keys) & set(self._fitting(w))), None)
        if weapon is None and not self.stack.is_vehicle and (thrown := self._thrown(keys)):
            self.draft.tell(f"took “{grant.token.text}” for a {self.book.weapons[thrown].name}")
            self._arm(thrown, grant.copies)
            self.has_thrown = True
            weapon, grant = self.latest[0], Grant(grant.token, grant.line)
        for each in self._with_its_copies(weapon or next(iter(held), None)):
            fitting = [key for key in keys if key in self._fitting(each)] or keys[:1]
            key = key_of(self.draft, grant.token, fitting) if keys else self._usual_load(each)
            self._put(each, key, grant)

    def _put(self, weapon: Weapon, key: str | None, grant: Grant) -> None:
        spares = grant.copies
        is_free = "ammo" not in weapon or (weapon.pop("is_general", False) and not grant.is_general)
        is_reload = grant.is_added and key == self.book.weapons[weapon["weapon"]].standard
        if is_free and not grant.is_spare and not is_reload:
            weapon["ammo"], weapon["is_general"] = key, grant.is_general
            spares -= 1
        elif grant.is_general and not grant.is_spare:
            return
        if spares and not grant.is_spare:
            self.draft.tell(f"took “{grant.token.text}” for a spare, as a weapon has one load")
        weapon["spares"] += [key] * spares * bool(key)

    def _usual_load(self, weapon: Weapon) -> str | None:
        return weapon.get("ammo") or self.book.weapons[weapon["weapon"]].standard

    def _fitting(self, weapon: Weapon) -> list[str]:
        return fitting_ammo(self.book.weapons[weapon["weapon"]], self.book)

    def _thrown(self, ammo: list[str]) -> str | None:
        """The weapon that a grenade is, for one who has nothing to fire it from."""
        for key, weapon in self.book.weapons.items():
            fits = set(ammo[:1]) & set(fitting_ammo(weapon, self.book))
            if fits and self._is_extra(key, is_added=False):
                return key
        return None

    def _carried(self) -> list[Weapon | None]:
        keys = [weapon["weapon"] for weapon in self.named if weapon]
        if self.is_unarmed or not all(map(self._may_be_extra, keys)):
            return self.named
        if keys and not self.uses_issued and self.usual[0] and self.usual[0] not in keys:
            usual = self.book.weapons[self.usual[0]].name
            choices = {
                "beside": f"an extra, beside the {usual}",
                "alone": f"a swap for the {usual}",
            }
            is_extra = all(self._is_extra(key, self.is_added) for key in keys)
            guess = (
                "beside" if is_extra and (self.is_added or not self.stack.lists_all) else "alone"
            )
            if self.draft.choose(self.book.weapons[keys[0]].name, choices, guess) == "alone":
                return self.named
        return self.named if self.usual[0] in keys else self.issued + self.named

    def _mounted(self) -> list[Weapon | None]:
        """In the order given, but a mount's usual weapon is its own, and stays if none is given."""
        mounts, waiting = list(self.issued), list(self.named)
        if self.stack.lists_all and self.named and not self.uses_issued:
            return self.named
        free = [at for at, key in enumerate(self.usual) if not (self.is_added and key)]
        for at in list(free) if None not in waiting else []:
            own = next((w for w in waiting if w and w["weapon"] == self.usual[at]), None)
            if own:
                mounts[at] = own
                waiting = [weapon for weapon in waiting if weapon is not own]
                free.remove(at)
        for at in free[: len(waiting)]:
            mounts[at] = waiting.pop(0)
        return [] if self.is_unarmed and not any(self.named) else mounts + waiting


def _weapon(key: str) -> Weapon:
    return {"weapon": key, "spares": [], "accessories": []}
