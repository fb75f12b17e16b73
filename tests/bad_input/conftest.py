import pytest

from core import moments
from tests.bad_input.samples import Stage


@pytest.fixture
def stage(db, settings, monkeypatch):
    """Its time stands still, so that no game's clock runs out however long the run."""
    now = moments.now()
    monkeypatch.setattr(moments, "now", lambda: now)
    settings.SENDS_MAIL = True
    return Stage()
