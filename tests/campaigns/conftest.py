import pytest

from tests.campaigns.club import Club
from tests.reuse import reused


def started_club():
    return Club().start()


def started_league():
    return Club(map=(0, 0)).start()


@pytest.fixture
def mustering(db):
    return reused(Club)


@pytest.fixture
def club(db):
    return reused(started_club)


@pytest.fixture
def league(db):
    return reused(started_league)
