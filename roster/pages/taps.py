"""What the troop page can send besides edits to the list."""

from core.errors import Refusal
from core.models import Visibility, VisibilityName
from core.shapes import Name, Reference, to_json
from core.taps import UNDO
from roster import loadouts, models, writer
from roster.loading import load
from roster.rules.edits import Edit, SetRulebook
from roster.rules.edits.base import Change, Request
from roster.rules.edits.gear import Loadout


class Share(Request, tag="share", kw_only=True):
    visibility: VisibilityName


class Archive(Request, tag="archive", kw_only=True):
    archived: bool


class SaveLoadout(Request, tag="save_loadout", kw_only=True):
    target: Reference
    name: Name


class ForgetLoadout(Request, tag="forget_loadout", kw_only=True):
    loadout: Reference


class RestoreLoadout(Request, tag="restore_loadout", kw_only=True):
    name: Name
    loadout: Loadout


PageTap = Share | Archive | SaveLoadout | ForgetLoadout | RestoreLoadout
Tap = Edit | PageTap


def way_back(row: models.Troop, tap: Tap) -> str:
    """The tap that would undo it, if there is one. Ask before it is done."""
    if isinstance(tap, ForgetLoadout):
        kept = (saved for saved in loadouts.loadouts_of(row.owner_id) if saved.id == tap.loadout)
        return next((to_json(RestoreLoadout(name=s.name, loadout=s.loadout)) for s in kept), "")
    return UNDO if isinstance(tap, Change | SetRulebook) else ""


def perform(row: models.Troop, tap: PageTap) -> str:
    """Does it, and says what was done."""
    match tap:
        case Share():
            writer.file_away(row, visibility=tap.visibility)
            return f"Who can read it: {Visibility(tap.visibility).label.lower()}"
        case Archive():
            writer.file_away(row, archived=tap.archived)
            return f"{'Archived' if tap.archived else 'Restored'} {row.name}"
        case SaveLoadout():
            roster = load(row)
            primate = next((p for p in roster.troop.primates if p.id == tap.target), None)
            if primate is None:
                raise Refusal("no-such-part", "That is no longer in this troop.")
            saved = loadouts.save(row.owner_id, tap.name, Loadout.of(primate, roster.book))
            return f"Saved the loadout {saved.name}"
        case ForgetLoadout():
            loadouts.forget(row.owner_id, tap.loadout)
            return "Forgot the loadout"
        case RestoreLoadout():
            return f"Restored {loadouts.save(row.owner_id, tap.name, tap.loadout).name}"
