from datetime import datetime

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from core import rest
from core.openapi import operation
from core.shapes import Shape
from notifications import subscribing
from notifications.waiting import waiting_for


class WaitingAnswer(Struct):
    kind: str
    title: str
    page: str
    where: str
    deadline: datetime | None


class WaitingView(APIView):
    @operation("list_waiting", answers=rest.Page[WaitingAnswer])
    def get(self, request: Request) -> Response:
        """All that is the caller's to do in their battles and campaigns, on one page."""
        waiting = waiting_for(caller(request))
        answers = [WaitingAnswer(w.kind, w.title, w.page, w.where, w.deadline) for w in waiting]
        return Response(rest.Page(answers))


class Reminders(Struct):
    """`status` is `unverified` until the link that was mailed has been opened."""

    status: subscribing.Status


class RemindersChange(Shape):
    """With `on`, it mails a link that verifies the account's address. Without, all mail stops."""

    on: bool


class RemindersView(APIView):
    @operation("get_reminders", answers=Reminders)
    def get(self, request: Request) -> Response:
        """Whether the caller is mailed about what waits for them."""
        return Response(Reminders(subscribing.status_of(caller(request))))

    @operation("set_reminders", takes=RemindersChange, answers=Reminders)
    def post(self, request: Request) -> Response:
        if rest.body(request, RemindersChange).on:
            subscribing.subscribe(request, caller(request))
        else:
            subscribing.unsubscribe(caller(request).pk)
        return self.get(request)
