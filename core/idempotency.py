from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.errors import Problem, Refusal
from core.locks import Overtaken, Write, hold_user, writers_turn
from core.models import Receipt
from core.shapes import to_json

KEYS_LAST = timedelta(days=2)
SWEEP_EVERY = 200
PLANS_UNLOCKED = 3
"""A change that is overtaken this often is then planned under the lock."""


@dataclass(frozen=True)
class Attempt:
    """One try at a change, which a client may make again when the answer is lost."""

    user_id: str
    route: str
    key: str
    body: bytes

    def once(self, change: Write[str]) -> str:
        """Makes the change and returns its answer, or only returns the answer it gave before."""
        return self.planned(lambda: change)

    def planned(self, plan: Callable[[], Write[str]]) -> str:
        """As `once`, for a change whose thinking needs no lock.

        Retries are rare, so it makes the change first, and rolls it back if the key was used.
        """
        try:
            return self._make(plan)
        except (IntegrityError, Problem):
            if not self.key or (earlier := self._receipts.first()) is None:
                raise
        if earlier.request != self._receipt().request:
            message = "This Idempotency-Key was already used with another body."
            raise Refusal("idempotency-key-reused", message)
        if earlier.is_refusal:
            raise Refusal(**msgspec.json.decode(earlier.answer))
        return earlier.answer

    def answer_with(self, answer: str) -> None:
        """Gives a retry this, in place of what the change answered."""
        if self.key:
            self._receipts.update(answer=answer)

    @property
    def _receipts(self) -> QuerySet[Receipt]:
        return Receipt.objects.filter(user=self.user_id, key=self._receipt().key)

    def _receipt(self, answer: str = "", is_refusal: bool = False) -> Receipt:
        key = sha256(f"{self.route}\n{self.key}".encode()).hexdigest()
        request = sha256(self.body).hexdigest()
        return Receipt(
            user_id=self.user_id, key=key, request=request, answer=answer, is_refusal=is_refusal
        )

    def _make(self, plan: Callable[[], Write[str]]) -> str:
        try:
            for _ in range(PLANS_UNLOCKED):
                with suppress(Overtaken):
                    return self._commit(plan())
            return self._commit(lambda: plan()())
        except Refusal as refusal:
            # A late retry of a refused tap must not land on a later state.
            if self.key:
                kept = {"code": refusal.code, "message": refusal.message, **refusal.details}
                self._commit(lambda: to_json(kept), is_refusal=True)
            raise

    def _commit(self, change: Write[str], is_refusal: bool = False) -> str:
        with writers_turn(), transaction.atomic():
            hold_user(self.user_id)
            answer = change()
            if self.key:
                # A twin request waits here, on the unique index, until the first one commits.
                (receipt := self._receipt(answer, is_refusal)).save()
                if receipt.pk % SWEEP_EVERY == 0:
                    Receipt.objects.filter(created__lt=timezone.now() - KEYS_LAST).delete()
        return answer
