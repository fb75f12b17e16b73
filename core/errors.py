"""Every way in which Bandolier says no. Pages show `plain`; the API sends problem JSON."""

from msgspec import Struct

from core.words import counted


class Problem(Exception):
    status: int
    code: str

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.details = {name: value for name, value in details.items() if value is not None}

    @property
    def plain(self) -> str:
        return without_path(self.message, str(self.details.get("path", "")))


class Malformed(Problem):
    status = 400
    code = "malformed"

    @property
    def path(self) -> str:
        return str(self.details.get("path", ""))

    @property
    def nearest(self) -> str | None:
        return str(self.details.get("nearest", "")) or None


class LineError(Struct, omit_defaults=True, frozen=True):
    line: int
    message: str
    nearest: str | None = None
    path: str | None = None

    @property
    def plain(self) -> str:
        return without_path(self.message, self.path or "")


class Unreadable(Malformed):
    """A file with errors in it, each on its line."""

    def __init__(self, first: LineError, *rest: LineError) -> None:
        more = f" ({counted(len(rest), 'more error')})" if rest else ""
        message = f"Line {first.line}: {first.message}{more}"
        self.errors = [first, *rest]
        super().__init__(message, errors=self.errors, nearest=first.nearest, path=first.path)


class Forbidden(Problem):
    status = 403
    code = "forbidden"


class NotFound(Problem):
    status = 404
    code = "not-found"


class Refusal(Problem):
    """A rule says no, and nothing has changed."""

    status = 409

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message, **details)
        self.code = code


class TooBig(Problem):
    status = 413
    code = "too-big"


class OverQuota(TooBig):
    code = "over-quota"


class TooFast(Problem):
    status = 429
    code = "too-fast"

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def without_path(message: str, path: str) -> str:
    """Names the field in words, where the message has its JSON Pointer."""
    steps = path.split("/")[1:]
    names = [step.replace("_", " ") for step in steps if not step.isdecimal()]
    if not names:
        return message
    field = " of ".join(names[: -3 if len(steps) > 2 and len(names) > 1 else -2 : -1])
    before, found, after = message.replace(f" at {path}", "").partition(path)
    article = "The" if not before or before.endswith((". ", ": ")) else "the"
    return f"{before}{article} {field}{after}" if found else before


def newer_format(what: str, found: int, newest: int) -> str:
    return (
        f"{what} was saved by a newer Bandolier, in format {found}. This site reads up to format "
        f"{newest}, so ask its host to upgrade it."
    )


def require_known_format(found: int, newest: int, what: str) -> None:
    """Reading on would drop whatever the newer format added."""
    if found > newest:
        raise Refusal("newer-format", newer_format(what, found, newest))
