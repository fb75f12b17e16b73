from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from core.errors import Problem, Refusal
from core.models import Receipt
from core.shapes import to_json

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
        """Makes the change and returns its answer, or only returns the answer it gave before.

        Retries are rare, so it makes the change first, and rolls it back if the key was used.
        """
        if not self.key:
            return change()
        key = sha256(f"{self.route}\n{self.key}".encode()).hexdigest()
        request = sha256(self.body).hexdigest()
        receipt = Receipt(user_id=self.user_id, key=key, request=request)
        try:
            with transaction.atomic():
                _answer(receipt, change)
        except (IntegrityError, Problem):
            if (earlier := Receipt.objects.filter(user=self.user_id, key=key).first()) is None:
                raise
            receipt = earlier
        if receipt.request != request:
            message = "This Idempotency-Key was already used with another body."
            raise Refusal("idempotency-key-reused", message)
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
        receipt.answer, receipt.is_refusal = to_json(kept), True
    # A twin request waits here, on the unique index, until the first one commits.
    receipt.save()
    if receipt.pk % SWEEP_EVERY == 0:
        Receipt.objects.filter(created__lt=timezone.now() - KEYS_LAST).delete()
