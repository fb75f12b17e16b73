"""In one transaction: build the tables as they were, fill them, and migrate them forward."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, JSONField, Model

from hosting.backups import file
from hosting.backups.schema import models_after, stored_fields
from hosting.backups.sessions import sign_again
from hosting.server_lock import is_being_served
from hosting.startup import alone

ROWS_AT_ONCE = 100
FILLED_BY_MIGRATING = {
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "rulebooks_version",
}


def restore(path: Path, overwrite: bool) -> file.Header:
    with file.reading(path) as backup:
        if (models := models_after(backup.header.migrations)) is None:
            raise CommandError(file.NEWER)
        if is_being_served():
            raise CommandError("This site is being served. Stop its servers first.")
        # SQLite can alter tables in a transaction only if its checks were off beforehand.
        with alone(), connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables(overwrite)
            _migrate(backup.header.migrations)
            _fill(models, backup)
            _migrate()
            call_command("migrate", verbosity=0)  # for what `post_migrate` adds
            sign_again(backup.header.secret_key)
    return backup.header


def _drop_tables(overwrite: bool) -> None:
    apps = {"django", *(app for app, _ in MigrationRecorder(connection).applied_migrations())}
    prefixes = tuple(f"{app}_" for app in apps)
    tables = [name for name in connection.introspection.table_names() if name.startswith(prefixes)]
    if not overwrite and any(map(_has_rows, set(tables) - FILLED_BY_MIGRATING)):
        raise CommandError("This site already has data. To replace all of it, add --overwrite.")
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
        return cursor.fetchone() is not None


def _migrate(targets: list[tuple[str, str]] | None = None) -> None:
    def settle(action: str, *args: Any) -> None:
        """PostgreSQL won't alter a table whose deferred checks are still to be made."""
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    graph = executor.loader.graph
    # Only the last of each line, since an earlier one would be read as a step back to it.
    wanted = set(targets or graph.nodes)
    earlier = {parent.key for key in wanted for parent in graph.node_map[key].parents}
    executor.migrate(sorted(wanted - earlier))


def _fill(models: dict[str, type[Model]], backup: file.Reader) -> None:
    tables = [model._meta.db_table for model in models.values()]
    # A migration may have added rows, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for _ in models:
        table = backup.next(file.Table)
        model = models.get(table.model)
        if model is None or set(table.fields) != {field.name for field in stored_fields(model)}:
            raise CommandError(f"Nothing was changed: {table.model} does not fit its migrations.")
        _insert(model, table, backup)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(sql)


def _insert(model: type[Model], table: file.Table, backup: file.Reader) -> None:
    """In SQL, since the ORM would set every `auto_now` field afresh."""
    by_name, quote = {f.name: f for f in stored_fields(model)}, connection.ops.quote_name
    fields = [by_name[name] for name in table.fields]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    with connection.cursor() as cursor:
        for done in range(0, table.rows, ROWS_AT_ONCE):
            rows = (backup.next(list) for _ in range(min(ROWS_AT_ONCE, table.rows - done)))
            cursor.executemany(sql, [list(map(_stored, fields, row)) for row in rows])


def _stored(field: "Field[Any, Any]", value: Any) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
