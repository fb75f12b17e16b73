import re
from typing import Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

OUR_SCRIPTS = ("scripts/", "monkeys/", "elite/")
_COMMENTS_AND_INDENTS = re.compile(rb"^ *(//.*\n)?", re.MULTILINE)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Our modules import each other by their hashed names, so that each loads once."""

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", [(r'(?P<matched>from "(?P<url>\.\.?/[\w/-]+\.js)")', 'from "%(url)s"')]),
    )

    def _save(self, name: str, content: Any) -> Any:
        """A phone needs no comments or indents. No string of ours spans lines."""
        if name.endswith(".js") and name.replace("\\", "/").startswith(OUR_SCRIPTS):
            content = ContentFile(_COMMENTS_AND_INDENTS.sub(b"", b"".join(content.chunks())))
        return super()._save(name, content)
