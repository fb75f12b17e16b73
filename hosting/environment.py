"""Reads the settings that can be wrong, and says how."""

import os
import re
import warnings
from contextlib import suppress
from ipaddress import ip_network
from logging import LogRecord
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
OPTIONS: dict[str, dict[str, object]] = {
    # Writers take the lock as they begin and so queue; in the default mode they fail instead.
    SQLITE: {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Builds of SQLite differ in what a commit waits for, and a Mac's disk needs asking twice.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
    # Without these, a host that has gone silent holds a thread for many minutes.
    POSTGRESQL: {"connect_timeout": 5, "keepalives_idle": 15, "tcp_user_timeout": 30_000},
}


def data_folder(name: str) -> Path:
    folder = Path(name).expanduser().resolve()
    advice = "Set BANDOLIER_DATA to another."
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"The data folder {folder} can't be made ({error.strerror}). {advice}"
        raise ImproperlyConfigured(message) from error
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        raise ImproperlyConfigured(f"The data folder {folder} can't be written to. {advice}")
    return folder


def database(url: str, default: Path) -> dict[str, Any]:
    found: dict[str, Any] = _parse_database(url) if url else {"ENGINE": SQLITE, "NAME": default}
    name = found["NAME"]
    # SQLite would start an empty database, and throw the log's changes away.
    if found["ENGINE"] == SQLITE and Path(f"{name}-wal").exists() and not Path(name).exists():
        raise ImproperlyConfigured(
            f"The database {name} is missing. Put it back, or delete its -wal and -shm files to "
            "start an empty one."
        )
    options = OPTIONS[found["ENGINE"]] | found.get("OPTIONS", {})
    return found | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def site_address(url: str) -> SplitResult:
    with suppress(ValueError):
        site = urlsplit(url.lower().removesuffix("/"))
        is_bare = not (site.path or site.query or site.fragment or site.username)
        if not url or (site.scheme in ("http", "https") and site.hostname and is_bare):
            # A browser leaves the default port out of its Origin header.
            default = {"http": 80, "https": 443}.get(site.scheme) == site.port
            return site._replace(netloc=site.netloc.rpartition(":")[0]) if default else site
    raise ImproperlyConfigured(
        f"BANDOLIER_URL is an address with no path, as in https://club.example, not “{url}”."
    )


def networks(name: str, default: str = "") -> list[str]:
    addresses = os.environ.get(name, "") or default
    try:
        return [str(ip_network(each.strip())) for each in addresses.split(",") if addresses]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} can't be read: {error}.") from error


def megabytes(name: str, default: float) -> float:
    given = os.environ.get(name, "").strip()
    if given and not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", given):
        raise ImproperlyConfigured(f"{name} is a number of megabytes, or 0 for any, not “{given}”.")
    return float(given or default)


def name_our_setting(record: LogRecord) -> bool:
    """A logging filter. Django's advice on an unknown host names a setting that we derive."""
    record.msg = record.getMessage().replace("ALLOWED_HOSTS", "BANDOLIER_HOSTS")
    record.args = record.exc_info = None
    return True


def _parse_database(url: str) -> dict[str, Any]:
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        found: dict[str, Any] = environ.Env.db_url_config(url)
        if found.get("ENGINE") in OPTIONS and found["NAME"] not in ("", ":memory:"):
            return found
    # The value is left out, since it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL can't be read. Write it as postgres://user:password@host:5432/name, with "
        "any punctuation in the password percent-encoded."
    )
