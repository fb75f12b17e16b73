from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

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
                receipt.answer = change()
                receipt.save(update_fields=["answer"])
                if receipt.pk % SWEEP_EVERY == 0:
                    Receipt.objects.filter(created__lt=timezone.now() - KEYS_LAST).delete()
        return receipt.answer
