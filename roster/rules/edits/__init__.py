"""Every change that can be made to a troop. The pages and the API send the same ones."""

from core.shapes import Reference, clone
from roster.rules.edits import details, gear, squad_kind, structure
from roster.rules.edits.base import Change, Request, Workbench
from roster.rules.troop import NewId, Troop, require_within_limits
from rulebooks.catalogue import Rulebook


class UndoEdit(Request, tag="undo"):
    pass


class RedoEdit(Request, tag="redo"):
    pass


class SetRulebook(Request, tag="set_rulebook", kw_only=True):
    """Moves the troop to another version. `GET troops/{id}/move/{version}/` shows what changes."""

    rulebook: Reference


Edit = (
    structure.AddPlatoon
    | structure.AddSquad
    | structure.AddPrimates
    | structure.AddVehicle
    | structure.Remove
    | structure.Shrink
    | structure.Copy
    | structure.Move
    | structure.Reorder
    | squad_kind.SetSquadKind
    | details.DescribeTroop
    | details.SetBudget
    | details.Rename
    | details.SetNotes
    | details.SetSpecies
    | details.SetRole
    | details.SetTalent
    | gear.SetWeapon
    | gear.SwapWeapons
    | gear.SetAmmo
    | gear.SetLoads
    | gear.AddSpare
    | gear.RemoveSpare
    | gear.SetAccessory
    | gear.LoadSquad
    | gear.SetArmor
    | gear.SetLoadout
    | SetRulebook
    | UndoEdit
    | RedoEdit
)


def edited(troop: Troop, change: Change, book: Rulebook, new_id: NewId) -> tuple[Troop, str]:
    """The troop after the change, and what was done in a few words."""
    bench = Workbench(book, new_id, clone(troop))
    summary = change.apply(bench)
    require_within_limits(bench.troop)
    return bench.troop, summary
