import pytest

from tests.campaigns.club import Club


@pytest.fixture
def mustering(db):
    return Club()


@pytest.fixture
def club(mustering):
    return mustering.start()


@pytest.fixture
def league(db):
    return Club(map=(0, 0)).start()
