import pytest

from tests.bad_input.samples import Stage


@pytest.fixture
def stage(db, settings):
    settings.SENDS_MAIL = True
    return Stage()
