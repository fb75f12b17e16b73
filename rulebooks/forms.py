"""The form for any entry of a rulebook, made from the entry's struct so that they can't differ."""

from functools import cached_property
from itertools import count
from statistics import mode
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.text import slugify
from msgspec import inspect

from core.errors import Malformed, Problem
from core.shapes import decode_json, parse, to_json
from core.taps import Notice
from core.words import listed
from rulebooks import glossary
from rulebooks.catalogue import BACKPACK, SIZE_NAMES, Rulebook
from rulebooks.sections import SectionKind, label_and_help
from rulebooks.wording import BACKPACK_EFFECT

SIZES = list(enumerate(SIZE_NAMES))[1:]
NOTHING = [("", "None")]
FIRST, LAST = ("name", "short", "cost"), ("source",)
TYPICAL = {
    "species": ("kind", "size", "weapon"),
    "weapons": ("standard", "size", "range"),
    "ammo": ("family",),
    "vehicles": ("size",),
    "talents": ("role",),
}


class PairWidget(forms.MultiWidget):
    use_fieldset = True

    def decompress(self, value: Any) -> list[Any]:
        return list(value or (None, None))


class PairField(forms.MultiValueField):
    def __init__(self, part: Any, **options: Any) -> None:
        halves = [forms.IntegerField(min_value=part.ge, max_value=part.le) for _ in range(2)]
        for half, name in zip(halves, ("First", "Second"), strict=True):
            half.widget.attrs["aria-label"] = f"{name} figure"
        super().__init__(halves, widget=PairWidget([half.widget for half in halves]), **options)

    def compress(self, data_list: Any) -> Any:
        return data_list


def _as_sent(value: object) -> list[str]:
    """What a browser sends for a field that shows this value."""
    values = value if isinstance(value, list) else [value]
    return ["on" if v is True else str(v) for v in values if v is not False and v not in (None, "")]


def _in_words(field: forms.Field, value: object) -> str:
    if isinstance(value, bool):
        return "ticked" if value else "unticked"
    names = {str(key): label.partition(": ")[0] for key, label in getattr(field, "choices", ())}
    return ", ".join(names.get(each, each) for each in _as_sent(value)) or "blank"


class EntryForm(forms.Form):
    template_name = "rulebooks/form_fields.html"

    def __init__(
        self, section: SectionKind, key: str, book: Rulebook, data: QueryDict | None = None
    ) -> None:
        super().__init__(data, label_suffix="")
        self.section, self.book = section, book
        self.entry = section.entries(book).get(key)
        self.key = key
        struct: Any = inspect.type_info(section.struct)
        self.described = [field for field in struct.fields if field.name != "house"]
        self.described.sort(key=lambda field: (field.name not in FIRST, field.name in LAST))
        for field in self.described:
            if field.name == "mounts":
                self._add_mounts()
            else:
                self.fields[field.name] = self._field(field)
                self.initial[field.name] = self._initial(field)
        if section.key == "accessories" and not self.entry and BACKPACK not in book.accessories:
            label = f"It is the backpack. {BACKPACK_EFFECT}"
            self.fields["is_backpack"] = forms.BooleanField(label=label, required=False)
        if stand_ins := getattr(self.entry, "house", None):
            self.initial["house"] = stand_ins
            label, help_text = label_and_help(section.key, "house")
            self.fields["house"] = forms.MultipleChoiceField(
                label=label,
                help_text=help_text,
                choices=[(name, label_and_help(section.key, name)[0]) for name in stand_ins],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        self.seen = to_json(self.initial)
        self._changed_elsewhere: list[str] = []
        if data and (seen := data.get("seen", self.seen)) != self.seen:
            self._take_in_changes(data.copy(), parse(decode_json(seen), dict[str, Any]))

    @property
    def value(self) -> dict[str, Any]:
        """The entry as a rulebook file has it."""
        given = self.cleaned_data
        value = {
            f.name: given.get(f.name) for f in self.described if given.get(f.name) not in (None, "")
        }
        if self.section.key == "vehicles":
            value["mounts"] = [
                {
                    "size": size,
                    "weapon": given[f"mount_{n}_weapon"] or None,
                    "loads": given[f"mount_{n}_loads"] or 1,
                }
                for n in self._mount_numbers()
                if (size := given[f"mount_{n}_size"])
            ]
        if stand_ins := given.get("house"):
            value["house"] = stand_ins
        return value

    @property
    def entry_key(self) -> str | None:
        """A new entry's key is made from its name, and stays when it is renamed."""
        if self.entry or not self.section.noun:
            return self.key or None
        if self.cleaned_data.get("is_backpack"):
            return BACKPACK
        stem = slugify(self.cleaned_data["name"].replace("_", " "))[:50].strip("-") or "entry"
        keys = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(key for key in keys if key not in {*self.section.of(self.book), BACKPACK})

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = (e for key, e in self.section.entries(self.book).items() if key != self.key)
        is_taken = any(other.name.casefold() == name.casefold() for other in others)
        if is_taken and name != self.initial["name"]:
            raise forms.ValidationError(f"This draft already has “{name}”. Choose another name.")
        return name

    def clean_family(self) -> str:
        typed = self.cleaned_data["family"].replace("_", " ")
        family: str = slugify(typed)
        if not family or len(family) < len(slugify(typed, allow_unicode=True)):
            raise forms.ValidationError("Write the family in the letters A to Z, or digits.")
        return family

    def clean(self) -> dict[str, Any]:
        given = super().clean() or {}
        if self._changed_elsewhere:
            self.add_error(
                None,
                f"In another tab, {listed(self._changed_elsewhere)}. Nothing was saved. "
                "What you changed here is still in the form, so save again to keep it.",
            )
        for n in self._mount_numbers():
            if given.get(f"mount_{n}_weapon") and not given.get(f"mount_{n}_size"):
                self.add_error(f"mount_{n}_size", "A mount with a weapon needs a size.")
        return given

    def add_problem(self, problem: Problem) -> None:
        """Beside its field, if it names one."""
        path = problem.path if isinstance(problem, Malformed) else ""
        complaint = Notice.of(problem).complaint
        if (field := path.rpartition("/")[2]) in self.fields:
            self.add_error(
                field, f"{self.fields[field].label} {complaint}" if complaint else problem.plain
            )
        else:
            self.add_error(None, problem.plain)

    def _take_in_changes(self, data: QueryDict, seen: dict[str, Any]) -> None:
        """A field that was changed since this form was shown, and not in it, gets the new value."""
        now, self.data = decode_json(self.seen), data
        for name, field in self.fields.items():
            old, new = seen.get(name), now.get(name)
            if old == new:
                continue
            self._changed_elsewhere.append(f"{field.label} became {_in_words(field, new)}")
            if isinstance(field, PairField):
                halves = [f"{name}_0", f"{name}_1"]
                if [data.get(half) for half in halves] == _as_sent(old):
                    data.update(dict(zip(halves, _as_sent(new), strict=False)))
            elif sorted(filter(None, data.getlist(name))) == sorted(_as_sent(old)):
                data.setlist(name, _as_sent(new))

    def _initial(self, field: inspect.Field) -> Any:
        if self.entry:
            value = getattr(self.entry, field.name)
            return int(value) if isinstance(value, float) and value.is_integer() else value
        if field.name in self._typical:
            return self._typical[field.name]
        if field.default is not msgspec.NODEFAULT:
            return field.default
        return {"source": "house", "accuracy": 0, "morale": 0}.get(field.name)

    @cached_property
    def _typical(self) -> dict[str, Any]:
        """What a new entry's lists start on, where the first in each would be an accident.

        Each is the commonest among the entries that have the choices before it.
        """
        peers, typical = list(self.section.entries(self.book).values()), {}
        for name in TYPICAL.get(self.section.key, ()) if peers else ():
            typical[name] = mode(getattr(peer, name) for peer in peers)
            peers = [peer for peer in peers if getattr(peer, name) == typical[name]]
        return typical

    def _field(self, field: inspect.Field) -> forms.Field:
        label, help_text = label_and_help(self.section.key, field.name)
        kind: Any = field.type
        if is_optional := isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
        options: dict[str, Any] = {"label": label, "help_text": help_text, "required": False}
        if isinstance(kind, inspect.BoolType):
            return forms.BooleanField(**options)
        if isinstance(kind, inspect.ListType):
            item: Any = kind.item_type
            values = item.values if isinstance(item, inspect.LiteralType) else range(1, 7)
            return forms.TypedMultipleChoiceField(
                choices=[(value, self._name_of(value)) for value in values],
                coerce=str if isinstance(values[0], str) else int,
                widget=forms.CheckboxSelectMultiple,
                **options,
            )
        options["required"] = field.required or field.name == "source"
        if choices := self._choices(field.name, kind):
            coerce: Any = type(choices[0][0])
            return forms.TypedChoiceField(
                choices=NOTHING * is_optional + choices, coerce=coerce, **options
            )
        if isinstance(kind, inspect.TupleType):
            return PairField(kind.item_types[0], **options)
        if isinstance(kind, inspect.IntType):
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **options)
        if isinstance(kind, inspect.FloatType):
            return forms.FloatField(min_value=kind.ge or 0, max_value=kind.le, **options)
        widget = forms.TextInput({"list": "families"} if field.name == "family" else {})
        return forms.CharField(max_length=kind.max_length, widget=widget, **options)

    def _choices(self, name: str, kind: Any) -> list[tuple[Any, str]]:
        if isinstance(kind, inspect.LiteralType):
            return [(value, self._name_of(value)) for value in kind.values]
        if name in ("weapon", "standard"):
            entries: dict[str, Any] = self.book.weapons if name == "weapon" else self.book.ammo
            return [(key, entry.name) for key, entry in entries.items()]
        return list(SIZES) if name == "size" else []

    def _name_of(self, value: Any) -> str:
        if self.section.key == "ammo" and value in glossary.EFFECTS:
            described = glossary.effect_text(value, self.book)
            return f"{described.name}: {described.text}"
        if value in glossary.TERMS:
            return ": ".join(glossary.TERMS[value])
        return value.upper() if value in ("co", "xo") else str(value).capitalize()

    def _mount_numbers(self) -> range:
        """One more than it has, so that there is always room to add one."""
        if self.section.key != "vehicles":
            return range(0)
        return range(1, min(12, max(2, len(self.entry.mounts) + 1 if self.entry else 0)) + 1)

    def _add_mounts(self) -> None:
        weapons = NOTHING + self._choices("weapon", None)
        for n in self._mount_numbers():
            self.fields |= {
                f"mount_{n}_size": forms.TypedChoiceField(
                    label=f"Mount {n}",
                    choices=[("", "No mount"), *SIZES],
                    coerce=int,
                    required=False,
                ),
                f"mount_{n}_weapon": forms.ChoiceField(
                    label=f"Weapon on mount {n}", choices=weapons, required=False
                ),
                f"mount_{n}_loads": forms.IntegerField(
                    label=f"Free loads for mount {n}", min_value=1, max_value=99, required=False
                ),
            }
        for n, mount in enumerate(self.entry.mounts if self.entry else [], 1):
            for name, value in msgspec.structs.asdict(mount).items():
                self.initial[f"mount_{n}_{name}"] = value
