"""Links that set a forgotten password. Each works once, since it is signed with the old one."""

import re
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django_tasks import task

from accounts.models import User
from core import tasks
from core.errors import Forbidden
from core.ids import IdConverter

NO_MAIL = "This site sends no mail. Ask its admin for a link that resets your password."


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(user.pk.encode())
    return reverse("reset-password", args=[uid, default_token_generator.make_token(user)])


def mail_link(request: HttpRequest, form: PasswordResetForm) -> None:
    if not settings.SENDS_MAIL:
        raise Forbidden(NO_MAIL)
    site = request.build_absolute_uri("/")
    for user in form.get_users(form.cleaned_data["email"]):
        tasks.enqueue(send_link, user.pk, site)


@task(queue_name="slow")
def send_link(user_id: str, site: str) -> None:
    """The link is made here, so that none waits in the database. A failure is only logged."""
    if user := User.objects.filter(pk=user_id).exclude(email="").first():
        context = {
            "user": user,
            "site": urlsplit(site).netloc,
            "link": urljoin(site, reset_path(user)),
        }
        templates = "accounts/reset_subject.txt", "accounts/reset_mail.txt"
        PasswordResetForm().send_mail(*templates, context, None, user.email)


def user_named(uid: str) -> User:
    try:
        id = urlsafe_base64_decode(uid).decode()
    except ValueError:
        raise spent() from None
    accounts = User.objects.filter(is_active=True, is_guest=False)
    if re.fullmatch(IdConverter.regex, id) and (user := accounts.filter(pk=id).first()):
        return user
    raise spent()


def spent() -> Forbidden:
    return Forbidden("This link was already used, or has expired. Ask for a new one.")
