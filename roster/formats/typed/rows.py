"""A spreadsheet's row, read as a typed line whose parts are already told apart."""

from collections.abc import Mapping

from roster.formats.columns import GEAR as GEAR_COLUMN
from roster.formats.columns import SLOTS
from roster.formats.csv_export import FOR_EACH_WEAPON, NO_WEAPON
from roster.formats.draft import Draft
from roster.formats.lexicon import squash
from roster.formats.typed.headings import heading_in
from roster.formats.typed.remarks import STRANGE, TALK, Sifted, sift
from roster.formats.typed.squads import read_members
from roster.formats.typed.stacks import Members
from roster.formats.typed.tokens import THINGS, Token, kinds_in, tokens_of
from roster.formats.typed.vocabulary import GEAR, UNITS, Vocabulary


class Rows:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.words = draft, Vocabulary(draft.book)

    def tokens(self, cell: str) -> list[Token]:
        return tokens_of(cell.replace("\n", ", ").replace("*", ""), self.words)

    def names_a_unit(self, cell: str) -> bool:
        return kinds_in(self.tokens(cell[:200]), *UNITS)

    def sort_of(self, cell: str) -> str:
        """The column that it looks to be of."""
        tokens = self.tokens(cell[:200])
        if kinds_in(tokens, *UNITS):
            return "Species"
        if all(token.kind in ("number", "count", "after", "price", "comma") for token in tokens):
            return "Count"
        if kinds_in(tokens, "unknown", "squad", "command", *TALK):
            return "Name"
        return (
            "Role" if kinds_in(tokens, "role") else GEAR_COLUMN if kinds_in(tokens, *GEAR) else ""
        )

    def names_gear(self, title: str) -> bool:
        tokens = [token for token in self.tokens(title[:200]) if token.kind != "stop"]
        return len(tokens) == 1 and tokens[0].kind in GEAR and not tokens[0].is_misspelled

    def heading(self, text: str) -> tuple[str, str] | None:
        """The level and the name, if it is a platoon's or a squad's heading."""
        found = heading_in(text, self.tokens(text[:200]), self.draft.book.title)
        return (found[0].level, found[0].name) if found and not found[1] else None

    def is_title(self, text: str) -> bool:
        tokens = self.tokens(text[:200])
        return (
            kinds_in(tokens, "unknown") and len(tokens) < 8 and not kinds_in(tokens, *THINGS, *TALK)
        )

    def read(self, row: Mapping[str, str], members: Members) -> None:
        self.sifted, notes = Sifted(), row["Notes"]
        if count := row["Count"].strip("x× "):
            number = self.draft.whole_number(count)
            if isinstance(number, float):
                self.draft.fail("The count must be a whole number of at least 1.")
            self._put("count", number=1 if number is None else number)
        who = self._add(row["Species"] or row["Vehicle"], *UNITS)
        if count and kinds_in(who[:1], "count", "number"):
            del self.sifted.tokens[0]
        if row["Role"]:
            self._role(row["Role"])
        if row["Species"] and row["Vehicle"] and squash(row["Species"]) != squash(row["Vehicle"]):
            self._put("plus")
            self._add(row["Vehicle"], "vehicles")
        else:
            self._put("colon")
        self._weapons(row, next((token for token in who if token.kind in UNITS), None))
        for column, sections in (
            ("Armor", ["armor"]),
            ("Talents", ["talents"]),
            (GEAR_COLUMN, GEAR),
        ):
            self._put("stop")
            self._add(row[column], *sections)
        if self._is_gear_after_all(notes):
            self._put("stop")
            self.sifted.tokens, notes = self.sifted.tokens + self.tokens(notes), ""
        stacks = read_members(self.draft, members, self.sifted, lists_all=bool(row["Weapon 1"]))
        for part in (part for stack in stacks[:1] for part in stack.family):
            part.name, part.notes = row["Name"] or part.name, [notes]
            if row["Fireteam"]:
                part.fireteam = self._fireteam(row["Fireteam"])

    def _is_gear_after_all(self, notes: str) -> bool:
        tokens = self.tokens(notes[:200])
        if not kinds_in(tokens, *GEAR, "role"):
            return False
        is_plain = not kinds_in(tokens, *STRANGE, *UNITS) and len(notes) <= 200
        if not is_plain:
            self.draft.tell("kept its notes as they are, and bought nothing that they name")
        return (
            is_plain
            and self.draft.choose(notes, {"gear": "what it has", "note": "only a note"}) == "gear"
        )

    def _put(self, kind: str, number: float = 0) -> None:
        self.sifted.tokens.append(Token(kind, "", number=number))

    def _add(self, cell: str, *sections: str) -> list[Token]:
        """A cell that names nothing at all must be one of those `sections`, misspelled."""
        if not cell:
            return []
        if sections == ("armor",) and not kinds_in(self.tokens(cell), *GEAR):
            whole = self.tokens(f"{cell} armor")
            cell = f"{cell} armor" if len(whole) == 1 else cell
        text = cell.replace("\n", ", ").replace("*", "")
        tokens = self.tokens(cell)
        if kinds_in(tokens, "unknown") and not kinds_in(tokens, *THINGS):
            kept = [Token("stranger", text, terms=[(section, "") for section in sections])]
        else:
            sifted = sift(text, tokens, self.words, is_listing=sections[0] not in UNITS)
            self.sifted.remarks += sifted.remarks
            kept = sifted.tokens
        self.sifted.tokens += kept
        return kept

    def _role(self, cell: str) -> None:
        tokens = self.tokens(cell)
        if kinds_in(tokens, "role", "fireteam"):
            roles = [token for token in tokens if token.kind == "role"]
            team = [t for t in tokens if t.kind in ("fireteam", "number", "unknown")]
            counts = [t.number for t in tokens if t.kind in ("count", "after")]
            if counts and not kinds_in(self.sifted.tokens, "count", "number", "after"):
                self.sifted.tokens.insert(0, Token("count", cell, number=counts[0]))
            self.sifted.tokens += roles[:1] + team[:2] * kinds_in(team[:1], "fireteam")
        elif kinds_in(tokens, "unknown", *GEAR):
            self.sifted.remarks.append(cell)

    def _weapons(self, row: Mapping[str, str], unit: Token | None) -> None:
        slots = [n for n in SLOTS if any(row[f"{column} {n}"] for column in FOR_EACH_WEAPON)]
        is_vehicle = unit is not None and unit.kind == "vehicles"
        for slot in range(1, max(slots, default=0) + 1):
            weapon, ammo, spares, accessories = (row[f"{c} {slot}"] for c in FOR_EACH_WEAPON)
            self._put("stop")
            if squash(weapon) == NO_WEAPON:
                self._no_weapon(weapon, slot, is_vehicle)
            elif weapon:
                self._add(weapon, "weapons")
            elif unit and slot == 1 and len(slots) + slots[0] > 2:
                self._usual_weapon(unit)
            self._put("open")
            self._add(ammo, "ammo")
            self._put("stop")
            self._spares(spares)
            self._put("stop")
            self._add(accessories, "accessories")
            self._put("close")

    def _no_weapon(self, cell: str, slot: int, is_vehicle: bool) -> None:
        choices = {"nothing": "no weapon", "usual": "its usual weapon"}
        if slot == 1 and self.draft.choose(cell, choices) == "usual":
            return
        if is_vehicle or slot == 1:
            self._put("empty" if is_vehicle else "unarmed")

    def _usual_weapon(self, unit: Token) -> None:
        book, key = self.draft.book, unit.terms[0][1]
        mounts = book.vehicles[key].mounts if unit.kind == "vehicles" else None
        usual = book.species[key].weapon if mounts is None else mounts and mounts[0].weapon
        kind = "weapons" if usual else "empty"
        self.sifted.tokens.append(Token(kind, "", terms=[(kind, usual or "")]))

    def _spares(self, cell: str) -> None:
        if cell.isdecimal():
            self._put("count", int(cell[:9]))
            self._put("spare")
        elif cell:
            self._put("spares")
            self._add(cell, "ammo")

    def _fireteam(self, cell: str) -> int | None:
        """As “2”, “FT2” or “B”."""
        label = squash(cell).removeprefix("fireteam").removeprefix("ft").removeprefix("team")
        if len(label) == 1 and "a" <= label <= "z":
            return ord(label) - ord("a") + 1
        number = self.draft.whole_number(
            label if label.isdecimal() and not cell[0].isdigit() else cell
        )
        return None if number is None else int(number)
