from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ammo.descriptions import AmmoCard, ammo_cards
from core.openapi import operation
from core.rest import Page
from rulebooks.access import version_to_read
from rulebooks.starter import starter_id


class AmmoView(APIView):
    @operation(
        "list_ammo",
        answers=Page[AmmoCard],
        parameters=[OpenApiParameter("rulebook", str, description="A version's id, or `latest`.")],
    )
    def get(self, request: Request) -> Response:
        """A rulebook's ammo, on one page; by default the starter's."""
        book = version_to_read(request.query_params.get("rulebook") or starter_id())
        return Response(Page(ammo_cards(book)))
