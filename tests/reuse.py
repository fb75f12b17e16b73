"""Makes a dear fixture once, and gives later tests a copy of its rows."""

from copy import deepcopy

from django.db import connection, transaction

from accounts.models import User

_made = {}


def reused(make):
    """What `make()` returns, with what it stores. It may only add rows."""
    if User.objects.exists():  # Another fixture's rows might have the same ids.
        return make()
    before = _rows()
    # A test that commits leaves the database without the rows that migrations made.
    key = make, tuple(map(len, before.values()))
    if key not in _made:
        result = make()
        added = {name: [r for r in rows if r not in before[name]] for name, rows in _rows().items()}
        _made[key] = deepcopy(result), added
        return result
    result, added = _made[key]
    with transaction.atomic(), connection.cursor() as cursor:
        for name, rows in added.items():
            if rows:
                marks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f'INSERT INTO "{name}" VALUES ({marks})', rows)
    return deepcopy(result)


def _rows():
    found = {}
    with connection.cursor() as cursor:
        for name in sorted(connection.introspection.django_table_names()):
            cursor.execute(f'SELECT * FROM "{name}"')
            found[name] = cursor.fetchall()
    return found
