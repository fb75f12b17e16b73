"""Everything that is kept for a user, as one zip."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.http import HttpResponse
from django.utils.text import slugify

from accounts.models import User
from accounts.signals import exporting
from core.transfers import attachment


def download(user: User) -> HttpResponse:
    account = User.objects.values("id", "username", "email", "date_joined", "last_seen").get(
        pk=user.pk
    )
    tokens = list(user.tokens.values("name", "read_only", "created"))
    answers: list[tuple[Any, Any]] = exporting.send(User, user=user)
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", readable_json({**account, "tokens": tokens}))
        for _, files in answers:
            for name, file in files:
                archive.writestr(name, file)
    return attachment(content.getvalue(), "application/zip", "bandolier", "zip")


def file_name(folder: str, name: str, id: str) -> str:
    stem = slugify(f"{name[:40]} {id}", allow_unicode=True)
    return f"{folder}/{stem}.json"


def readable_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
