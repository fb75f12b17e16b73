"""The pages and the API both check what they are given with these."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import limits
from accounts.models import NAME_TAKEN, User

PASSWORD_ADVICE = "At least 8 characters. Not a common one, all digits, or like your username."
MAIL_ADVICE = "Optional. It is used only to reset your password, and for reminders if you ask."


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "Mail address"}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": MAIL_ADVICE}
        error_messages = {"username": {"unique": NAME_TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {}
        self.fields["password1"].help_text = PASSWORD_ADVICE


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password don't match an account here.",
    }
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        with limits.signing_in(self.request, self.cleaned_data["username"]):
            return super().clean()


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_ADVICE


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        with limits.confirming(self.request, self.user):
            return super().clean_old_password()


class ForgottenForm(auth.PasswordResetForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.fields["email"].label = "Mail address"

    def clean(self) -> None:
        if not self.errors:
            limits.mailing(self.request, self.cleaned_data["email"])


class GuardedForm(forms.Form):
    """A change that a borrowed phone or a leaked token is not enough for."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.user = request, user

    def clean_password(self) -> None:
        with limits.confirming(self.request, self.user):
            if not self.user.check_password(self.cleaned_data["password"]):
                raise ValidationError("That is not your password.", "password_incorrect")


class MailForm(GuardedForm):
    email = forms.EmailField(
        label="Mail address", required=False, max_length=254, help_text=MAIL_ADVICE
    )
    field_order = ["email"]

    def save(self) -> None:
        self.user.email = User.objects.normalize_email(self.cleaned_data["email"])
        self.user.save(update_fields=["email"])


class DeletionForm(GuardedForm):
    confirm = forms.BooleanField(
        label="Delete it all for good",
        error_messages={"required": "Confirm it, since it can't be undone."},
    )

    def __init__(self, request: HttpRequest, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, user, *args, **kwargs)
        del self.fields["password" if user.is_guest else "confirm"]
