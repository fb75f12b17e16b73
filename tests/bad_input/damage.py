"""Ways to spoil what works, and to keep what a request does from lasting."""

import os
from contextlib import contextmanager

from django.db import transaction

EXAMPLES = int(os.environ.get("EXAMPLES", "40"))

JSON_PATH = r"(?<![\w/.“”<…~-])/[a-z_]+[\w/-]*"
ODD_TEXTS = [
    *("", " ", "x", "\0", "a\0b", "\n", "İß🐒", "x" * 5001, "../..", "{}", "[]", "null", "true"),
    *("0", "-1", "1.5", "²", "٣", "nan", "inf", "1e999", "0 0", "1 2 3", "-1 99999"),
    *(str(2**31), str(2**63), "9" * 5000),
]
ODD_NUMBERS = [0, 1, -1, 7, 99, 0.5, 1e308, 2**31, 2**63, -(2**63) - 1, 2**64, 10**400]
ODD_VALUES = [*ODD_TEXTS, *ODD_NUMBERS, "\ud800", None, True, [], {}, [[]], [None], {"\ud800": 1}]
BATTLE_IDS = [
    *("a", "b", "a1", "b1", "a1s1", "a1s4", "b1s4", "a1s4p1", "b1s3p1", "a1s4v1", "b1s4v1"),
    *("a1s1p3w1", "a1s4p1w1", "a1s4v1w1", "b1s1p3w1", "c5", "v1", "h1", "h2", "h1w", "h2w"),
]


def places(value):
    """Every holder and key within some JSON."""
    for key, item in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(item, list | dict):
            yield from places(item)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
