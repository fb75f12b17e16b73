from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from hosting.backups import file
from hosting.backups.schema import models_after, stored_fields
from hosting.outages import NO_SITE

ROWS_AT_ONCE = 100
# Not `atomic`, which on SQLite takes the write lock and would hold up every player.
BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def back_up(path: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            with closing(_lines()) as lines:
                file.write(path, lines)
        finally:
            cursor.execute("ROLLBACK")


def _lines() -> Generator[object, None, None]:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise CommandError(NO_SITE)
    if (models := models_after(migrations)) is None:
        raise CommandError("This database is from a newer release. Back it up with that one.")
    yield file.Header(file.FORMAT, timezone.now(), migrations, str(settings.SECRET_KEY))
    for label, model in sorted(models.items()):
        yield from _table(label, model)


def _table(label: str, model: type[Model]) -> Iterator[object]:
    fields = stored_fields(model)
    # JSON goes as text, which keeps its null apart from SQL's.
    columns = [Cast(f.name, TextField()) if isinstance(f, JSONField) else f.name for f in fields]
    rows = model._base_manager.order_by().values_list(*columns)
    yield file.Table(label, [field.name for field in fields], rows.count())
    yield from rows.iterator(ROWS_AT_ONCE)
