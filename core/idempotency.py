from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import msgspec
from django.db import transaction
from django.utils import timezone

from core.errors import Refusal
from core.models import Receipt

KEYS_LAST = timedelta(days=2)
SWEEP_EVERY = 200


@dataclass(frozen=True)
class Attempt:
    """One try at a change, which a client may make again when the answer is lost."""

    user_id: str
    route: str
    key: str
    body: bytes

    def once(self, change: Callable[[], str]) -> str:
        """Makes the change and returns its answer, or only returns the answer it gave before."""
        if not self.key:
            return change()
        request = sha256(self.body).hexdigest()
        with transaction.atomic():
            # A twin request waits on this row's unique index until the first one commits.
            receipt, is_first = Receipt.objects.get_or_create(
                user_id=self.user_id,
                key=sha256(f"{self.route}\n{self.key}".encode()).hexdigest(),
                defaults={"request": request},
            )
            if receipt.request != request:
                message = "This Idempotency-Key was already used with another body."
                raise Refusal("idempotency-key-reused", message)
            if is_first:
                _answer(receipt, change)
        if receipt.is_refusal:
            raise Refusal(**msgspec.json.decode(receipt.answer))
        return receipt.answer


def _answer(receipt: Receipt, change: Callable[[], str]) -> None:
    """A refusal is kept too: a late retry of a refused tap must not land on a later state."""
    try:
        with transaction.atomic():
            receipt.answer = change()
    except Refusal as refusal:
        kept = {"code": refusal.code, "message": refusal.message, **refusal.details}
        receipt.answer, receipt.is_refusal = msgspec.json.encode(kept).decode(), True
    receipt.save(update_fields=["answer", "is_refusal"])
    if receipt.pk % SWEEP_EVERY == 0:
        Receipt.objects.filter(created__lt=timezone.now() - KEYS_LAST).delete()
