from collections.abc import Callable
from functools import partial

from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from core import rest
from core.errors import NotFound
from core.idempotency import Attempt
from core.locks import then
from core.models import VisibilityName
from core.openapi import CURSOR, IDEMPOTENCY_KEY, in_path, operation
from core.shapes import Shape
from roster import answers, loadouts, sources, writer
from roster.access import troop_to_edit, troop_to_read
from roster.answers import Check, TroopDetail, TroopSummary
from roster.examples import EXAMPLES, LATEST_EXAMPLES, example_file
from roster.loading import Roster, load, load_each
from roster.rules.appraisal import appraise
from roster.rules.edits import Edit
from roster.rules.file import TroopFile
from roster.rules.moving import MovePreview, preview_move
from roster.rules.troop import Troop
from roster.search import find_troops
from rulebooks.access import version_to_read
from rulebooks.models import rulebook

FILTERS = [
    OpenApiParameter("q", str, description="Words in the troop's name or notes, or a part's name."),
    OpenApiParameter(
        "shelf",
        str,
        enum=["mine", "archived", "public"],
        default="mine",
        description="`mine` leaves out the archived.",
    ),
]


class TroopPatch(Shape):
    visibility: VisibilityName | None = None
    archived: bool | None = None


def create(
    request: Request, attempt: Attempt, troop: Troop, present: Callable[[Roster], TroopDetail]
) -> Response:
    return rest.created_as_planned(
        attempt,
        lambda: then(writer.plan_create(caller(request), troop), lambda roster: roster.row.pk),
        lambda id: present(load(troop_to_read(request.user, id))),
    )


class TroopsView(APIView):
    @operation("list_troops", answers=rest.Page[TroopSummary], parameters=[*FILTERS, CURSOR])
    def get(self, request: Request) -> Response:
        """The newest first."""
        query = request.query_params
        troops = find_troops(caller(request), query.get("shelf", "mine"), query.get("q", ""))
        return rest.paged(
            request, troops, "-created", lambda rows: list(map(answers.summary, load_each(rows)))
        )

    @operation(
        "create_troop",
        takes=TroopFile,
        answers=TroopDetail,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """A troop that breaks a rule is saved too, and lists its problems."""
        file = rest.body(request, TroopFile)
        troop = sources.from_file(file)
        return create(request, rest.attempt(request), troop, partial(answers.detail, file=file))


class CheckView(APIView):
    @operation("check_troop", takes=TroopFile, answers=Check)
    def post(self, request: Request) -> Response:
        """Prices a troop file and stores nothing."""
        file = rest.body(request, TroopFile)
        troop = sources.from_file(file)
        return Response(answers.check(troop, appraise(troop, rulebook(troop.rulebook)), file))


class ExamplesView(APIView):
    @operation("list_example_troops", answers=rest.Page[TroopFile])
    def get(self, request: Request) -> Response:
        """The troop files that ship with Bandolier. Those of the first starter come first."""
        return Response(rest.Page([example_file(key) for key in [*EXAMPLES, *LATEST_EXAMPLES]]))


class TroopView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("get_troop", answers=TroopDetail)
    def get(self, request: Request, id: str) -> Response:
        return Response(answers.detail(load(troop_to_read(request.user, id))))

    @operation("update_troop", takes=TroopPatch, answers=TroopDetail)
    def patch(self, request: Request, id: str) -> Response:
        row = troop_to_edit(request.user, id)
        patch = rest.body(request, TroopPatch)
        writer.file_away(row, patch.visibility, patch.archived)
        return Response(answers.detail(load(row)))

    @operation("delete_troop", status=204)
    def delete(self, request: Request, id: str) -> Response:
        """For good. One that is in a campaign must be disbanded first."""
        writer.delete(troop_to_edit(request.user, id))
        return Response(status=204)


class EditsView(APIView):
    @operation("edit_troop", takes=Edit, answers=TroopDetail, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, id: str) -> Response:
        """With `expected_revision`, a 409 `stale` if the troop has changed since."""
        row = troop_to_edit(request.user, id)
        edit = rest.body(request, Edit)
        return Response(answers.detail(writer.edit_once(rest.attempt(request), row, edit)[0]))


class ProfilesView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("get_troop_profiles", answers=answers.TroopProfiles)
    def get(self, request: Request, id: str) -> Response:
        """The stat lines and firepower that the troop's cards show, with their working."""
        return Response(answers.profiles(load(troop_to_read(request.user, id))))


class MovePreviewView(APIView):
    @operation(
        "preview_move",
        answers=MovePreview,
        parameters=[in_path("version", str, "A rulebook version's id, or `latest`.")],
    )
    def get(self, request: Request, id: str, version: str) -> Response:
        """What the edit `set_rulebook` would change."""
        roster = load(troop_to_read(request.user, id))
        return Response(preview_move(roster.troop, roster.book, version_to_read(version), version))


class CopyView(APIView):
    @operation("copy_troop", answers=TroopDetail, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, id: str) -> Response:
        """Anyone who can read a troop can have a copy."""
        row = troop_to_read(request.user, id)
        troop = sources.copy_of(load(row), rename=row.owner_id == request.user.pk)
        return create(request, rest.attempt(request), troop, answers.detail)


class LoadoutsView(APIView):
    @operation("list_loadouts", answers=rest.Page[loadouts.NamedLoadout])
    def get(self, request: Request) -> Response:
        """Send one's `loadout` in a `set_loadout` edit to use it."""
        return Response(rest.Page(loadouts.loadouts_of(caller(request).pk)))

    @operation(
        "save_loadout",
        takes=loadouts.NewLoadout,
        answers=loadouts.NamedLoadout,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Replaces any loadout of the same name."""
        owner, new = caller(request).pk, rest.body(request, loadouts.NewLoadout)
        return rest.created(
            rest.attempt(request), lambda: loadouts.save(owner, new.name, new.loadout)
        )


class LoadoutView(APIView):
    @operation("forget_loadout", status=204)
    def delete(self, request: Request, id: str) -> Response:
        if not loadouts.forget(caller(request).pk, id):
            raise NotFound("You have no such loadout.")
        return Response(status=204)
