"""A guest who lost their session would lose their work, so sessions outlast a change of key."""

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from accounts.models import User


def sign_again(old_key: str) -> None:
    if old_key == settings.SECRET_KEY:
        return
    store = SessionStore()
    for session in Session.objects.iterator():
        try:
            data = signing.loads(session.session_data, old_key, store.key_salt)
        except signing.BadSignature:
            continue
        user = User.objects.filter(pk=data.get(SESSION_KEY)).first()
        # One that a change of password has ended stays ended.
        if user and data.get(HASH_SESSION_KEY) == user._get_session_auth_hash(old_key):  # type: ignore[attr-defined]
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.session_data = store.encode(data)
        session.save(update_fields=["session_data"])
