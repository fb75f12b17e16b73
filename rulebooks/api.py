from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.errors import NotFound
from core.openapi import operation
from core.rest import Page
from rulebooks.catalogue import Rulebook
from rulebooks.models import Version, rulebook
from rulebooks.starter import starters


class RulebookSummary(Struct):
    id: str
    name: str


class RulebooksView(APIView):
    @operation("list_rulebooks", answers=Page[RulebookSummary])
    def get(self, request: Request) -> Response:
        """The newest starter comes first."""
        return Response(Page([RulebookSummary(id, book.name) for id, book in starters().items()]))


class RulebookExportView(APIView):
    @operation("export_rulebook", answers=Rulebook)
    def get(self, request: Request, id: str) -> Response:
        try:
            return Response(rulebook(id))
        except Version.DoesNotExist:
            raise NotFound("This site has no such rulebook.") from None
