import pytest

from tests.accounts.people import signed_up


@pytest.fixture
def ana(db):
    return signed_up("Ana", email="ana@example.org")


@pytest.fixture
def host(db):
    person = signed_up("Host")
    person.user.is_staff = person.user.is_superuser = True
    person.user.save()
    return person
