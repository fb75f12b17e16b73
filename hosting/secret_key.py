import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(folder: Path) -> str:
    """The site's secret key, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    if not path.exists():
        # A link appears whole or not at all, so two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
