from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from battles.elite import cards
from core import rest
from core.openapi import IDEMPOTENCY_KEY, operation


class CardsView(APIView):
    @operation("list_cards", answers=rest.Page[cards.OwnCard])
    def get(self, request: Request) -> Response:
        """The caller's Project: ELITE weapon cards, on one page. `equip` takes their fields."""
        return Response(rest.Page(cards.cards_of(caller(request).pk)))

    @operation(
        "keep_card",
        takes=cards.NewCard,
        answers=cards.OwnCard,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Replaces any card of the same name."""
        owner, card = caller(request).pk, rest.body(request, cards.NewCard)
        return rest.created(rest.attempt(request), lambda: cards.keep(owner, card))


class CardView(APIView):
    @operation("forget_card", status=204)
    def delete(self, request: Request, id: str) -> Response:
        cards.forget(caller(request).pk, id)
        return Response(status=204)
