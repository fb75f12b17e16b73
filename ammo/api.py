from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ammo.descriptions import AmmoCard, ammo_cards
from core.openapi import operation
from core.rest import Page
from rulebooks.starter import starter


class AmmoView(APIView):
    @operation("list_ammo", answers=Page[AmmoCard])
    def get(self, request: Request) -> Response:
        """The starter rulebook's ammo, on one page."""
        return Response(Page(ammo_cards(starter())))
