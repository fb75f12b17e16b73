from datetime import timedelta

import pytest
from django.utils import timezone

from core.templatetags.ui import ago


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "just now"), (5, "just now"), (90, "1 minute ago"), (9000, "2 hours ago")],
)
def test_how_long_ago(seconds, words):
    assert ago(timezone.now() - timedelta(seconds=seconds)).split() == words.split()
