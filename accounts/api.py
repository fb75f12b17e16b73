from datetime import datetime

from django.db import transaction
from django.urls import reverse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import handover
from accounts.authentication import caller
from accounts.guests import create_guest
from accounts.models import Token
from core.links import link_to
from core.openapi import operation


class NewGuest(Struct):
    token: str


class Me(Struct):
    id: str
    guest: bool


class GuestsView(APIView):
    authentication_classes = []
    permission_classes = []

    @operation("create_guest", answers=NewGuest, status=201)
    def post(self, request: Request) -> Response:
        """The token is shown this once, and owns everything that is made with it."""
        with transaction.atomic():
            return Response(NewGuest(Token.issue(create_guest())), status=201)


class MeView(APIView):
    @operation("get_me", answers=Me)
    def get(self, request: Request) -> Response:
        user = caller(request)
        return Response(Me(user.id, user.is_guest))


class HandoverLink(Struct):
    link: str
    expires: datetime


class HandoverView(APIView):
    @operation("make_handover_link", answers=HandoverLink, status=201)
    def post(self, request: Request) -> Response:
        """A secret link that signs one browser in as the caller. It replaces any earlier one."""
        secret, expires = handover.offer(caller(request))
        link = link_to(request, reverse("arrive", args=[secret]))
        return Response(HandoverLink(link.url, expires), status=201)
