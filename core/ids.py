import base64
import secrets

from core.shapes import ID_LENGTH

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be read as another


def new_id() -> str:
    """80 random bits. Sharing by link rests on ids that can't be guessed."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def code_to_type(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


class IdConverter:
    regex = f"[a-z0-9]{{{ID_LENGTH}}}"

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value
