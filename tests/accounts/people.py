from io import StringIO

from django.core.management import call_command
from django.test import Client

from tests.cast import Person

PASSWORD = "ripe-bananas-9"
NEW_PASSWORD = "green-mangoes-4"


def signed_up(username, **fields):
    person = Person()
    person.make("sign-up/", {"username": username, "password": PASSWORD, **fields})
    person.user.refresh_from_db()
    return person


def anonymously(path, **body):
    return Client().post(f"/api/v1/{path}", body, "application/json")


def can_sign_in(username, password):
    return anonymously("sign-in/", username=username, password=password).status_code == 201


def sign_up_form(username, password=PASSWORD):
    return {"username": username, "password1": password, "password2": password}


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue().strip()
