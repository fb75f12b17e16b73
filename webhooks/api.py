from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core import rest
from core.links import site_of
from core.openapi import CURSOR, in_path, operation
from webhooks import writer
from webhooks.models import Delivery, Webhook

WEBHOOK = in_path("webhook", str, "The `id` of one of the campaign's webhooks.")


class WebhookAnswer(Struct):
    """`label` is as much of its address as is safe to show. `style` is as it was given."""

    id: str
    label: str
    style: str


class AddedWebhook(WebhookAnswer):
    """`secret` signs its messages in the `standard` style, and is shown by the API this once."""

    secret: str


class DeliveryAnswer(Struct):
    id: str
    kind: str
    status: str
    attempts: int
    result: str
    time: datetime


def webhook_answer(row: Webhook) -> WebhookAnswer:
    return WebhookAnswer(row.pk, str(row), row.style)


def delivery_answer(row: Delivery) -> DeliveryAnswer:
    return DeliveryAnswer(row.pk, row.kind, row.status, row.attempts, row.result, row.created)


def _webhook(request: Request, id: str, webhook: str) -> Webhook:
    return writer.webhook_of(writer.campaign_to_hook(request.user, id).campaign, webhook)


class WebhooksView(APIView):
    @operation("list_webhooks", answers=rest.Page[WebhookAnswer])
    def get(self, request: Request, id: str) -> Response:
        webhooks = writer.campaign_to_hook(request.user, id).campaign.webhooks.all()
        return Response(rest.Page(list(map(webhook_answer, webhooks))))

    @operation("add_webhook", takes=writer.NewWebhook, answers=AddedWebhook, status=201)
    def post(self, request: Request, id: str) -> Response:
        campaign = writer.campaign_to_hook(request.user, id).campaign
        row = writer.add(campaign, rest.body(request, writer.NewWebhook), site_of(request))
        return Response(AddedWebhook(**asdict(webhook_answer(row)), secret=row.secret), status=201)


class WebhookView(APIView):
    @operation("remove_webhook", status=204, parameters=[WEBHOOK])
    def delete(self, request: Request, id: str, webhook: str) -> Response:
        writer.remove(_webhook(request, id, webhook))
        return Response(status=204)


class DeliveriesView(APIView):
    @operation("list_deliveries", answers=rest.Page[DeliveryAnswer], parameters=[WEBHOOK, CURSOR])
    def get(self, request: Request, id: str, webhook: str) -> Response:
        """The newest first."""
        rows = _webhook(request, id, webhook).deliveries.defer("body")
        return rest.paged(request, rows, "-created", lambda page: list(map(delivery_answer, page)))

    @operation("send_test_message", answers=DeliveryAnswer, status=201, parameters=[WEBHOOK])
    def post(self, request: Request, id: str, webhook: str) -> Response:
        delivery = writer.send_test(_webhook(request, id, webhook))
        return Response(delivery_answer(delivery), status=201)
