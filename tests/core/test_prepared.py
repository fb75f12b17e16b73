import pytest

from accounts.guests import create_guest
from accounts.models import User
from core.prepared import prepared


def test_a_query_is_built_once_and_answers_for_each_value(db):
    users, built = [create_guest(), create_guest()], []

    @prepared
    def users_with(id):
        built.append(id)
        return User.objects.filter(pk=id)

    assert [users_with(id) for id in (users[0].pk, users[1].pk, "none")] == [
        users[:1],
        users[1:],
        [],
    ]
    assert users_with(users[1].pk)[0].date_joined == users[1].date_joined
    assert built == [users[0].pk]


def test_a_query_whose_parameters_are_not_its_arguments_is_refused():
    with pytest.raises(TypeError, match="has the parameters"):
        prepared(lambda start: User.objects.filter(username__startswith=start))("a")
