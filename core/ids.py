import base64
import secrets

from core.shapes import ID_LENGTH


def new_id() -> str:
    """80 random bits. Sharing by link rests on ids that can't be guessed."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


class IdConverter:
    regex = f"[a-z0-9]{{{ID_LENGTH}}}"

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value
