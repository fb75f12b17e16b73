"""Django's database sessions, read with a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from core.prepared import prepared


@prepared
def _sessions_with(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


class SessionStore(db.SessionStore):
    """The name must stay, since stored sessions are signed with it."""

    def load(self) -> dict[str, Any]:
        for session in _sessions_with(self.session_key) if self.session_key else ():
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
