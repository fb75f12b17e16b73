"""How often one may knock. A network's limits leave room for a club that shares one address."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.cookies import has_signed_in_as
from accounts.models import User, folded
from core.errors import TooFast
from core.rates import Rate, count, guess, network

GUESTS = Rate("new players from your network", most=200, minutes=15)
SIGN_UPS = Rate("new accounts from your network", most=120, minutes=15)
WRONG_PASSWORDS = Rate("wrong passwords", most=10, minutes=15)
WRONG_PASSWORDS_ANYWHERE = Rate("wrong passwords for this account", most=200, minutes=15)
WRONG_SIGN_INS = Rate("wrong passwords from your network", most=300, minutes=15)
LINKS = Rate("links mailed to that address", most=5, minutes=60)
LINKS_ASKED_FOR = Rate("links asked for from your network", most=120, minutes=60)
WRONG_CODES = Rate("wrong codes from your network", most=100, minutes=15)


def arriving(request: HttpRequest) -> AbstractContextManager[None]:
    return guess(request, WRONG_CODES.of(network(request)))


def new_guest(request: HttpRequest) -> None:
    count(request, GUESTS.of(network(request)))


def signing_up(request: HttpRequest) -> None:
    with _as_form_error():
        count(request, SIGN_UPS.of(network(request)))


def mailing(request: HttpRequest, address: str) -> None:
    with _as_form_error():
        count(request, LINKS.of(folded(address)), LINKS_ASKED_FOR.of(network(request)))


@contextmanager
def signing_in(request: HttpRequest, username: str) -> Iterator[None]:
    """No stranger's guesses shut out a browser that has signed in as this user before."""
    name, place = folded(username), network(request)
    rates = [
        WRONG_PASSWORDS.of(name, place),
        WRONG_PASSWORDS_ANYWHERE.of(name),
        WRONG_SIGN_INS.of(place),
    ]
    if has_signed_in_as(request, username):
        rates = [WRONG_PASSWORDS.of(name, "its own browsers")]
    with _as_form_error(), guess(request, *rates):
        yield


@contextmanager
def confirming(request: HttpRequest, user: User) -> Iterator[None]:
    """For the password of someone who is signed in, whose count no stranger can add to."""
    with _as_form_error(), guess(request, WRONG_PASSWORDS.of(user.pk)):
        yield


@contextmanager
def _as_form_error() -> Iterator[None]:
    """The form comes back with what was typed."""
    try:
        yield
    except TooFast as problem:
        raise ValidationError(problem.message, problem.code) from problem
