from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Our modules import each other by their hashed names, so that each loads once."""

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", [(r'(?P<matched>from "(?P<url>\.\.?/[\w/-]+\.js)")', 'from "%(url)s"')]),
    )
