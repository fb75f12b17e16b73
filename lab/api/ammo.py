from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core import rest
from core.openapi import operation
from lab.address import address_of
from lab.advice import Question, answer
from lab.rules.advisor import Advice
from lab.rules.comparison import Comparison, compare
from lab.rules.setup import Setup
from roster.access import troop_to_read
from roster.loading import load
from roster.sources import rulebook_named


class LabAnswer(Comparison):
    page: str


class AdviceAnswer(Advice, kw_only=True):
    """`revision` is the troop's, for the edit's `expected_revision`."""

    revision: int


class LabView(APIView):
    @operation("compare_ammo", takes=Setup, answers=LabAnswer)
    def post(self, request: Request) -> Response:
        """Changes nothing."""
        setup = rest.body(request, Setup)
        setup.rulebook, book = rulebook_named(setup.rulebook)
        return Response(LabAnswer(**asdict(compare(setup, book)), page=address_of(setup)))


class AdviceView(APIView):
    @operation("advise_troop", takes=Question, answers=AdviceAnswer)
    def post(self, request: Request, id: str) -> Response:
        """Changes nothing. To take the advice, send its `loads` as the edit `set_loads`."""
        roster = load(troop_to_read(request.user, id))
        advice = answer(rest.body(request, Question), roster, request.user)
        return Response(AdviceAnswer(**asdict(advice), revision=roster.row.revision))
