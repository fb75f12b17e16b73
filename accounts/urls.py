from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from accounts.views import account, sign_in

urlpatterns = [
    path("carry/", sign_in.carry, name="carry"),
    path("carry/<slug:secret>/", sign_in.arrive, name="arrive"),
    path("account/sign-up/", sign_in.sign_up, name="sign-up"),
    path("account/sign-up/<slug:secret>/", sign_in.sign_up, name="invited"),
    path("account/sign-in/", sign_in.SignInView.as_view(), name="sign-in"),
    path("account/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/forgotten/", sign_in.forgotten, name="forgotten-password"),
    path("account/reset/<uidb64>/<token>/", sign_in.ResetView.as_view(), name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/email/", account.change_mail, name="change-mail"),
    path("account/recovery/", account.recovery, name="recovery"),
    path("account/tokens/", account.token_list, name="tokens"),
    path("account/tokens/<id:id>/", account.change_token, name="token"),
    path("account/export/", account.export, name="export-account"),
    path("account/delete/", account.delete, name="delete-account"),
    # The admin's own form would leave a guest's things behind.
    path(
        "admin/login/",
        RedirectView.as_view(pattern_name="sign-in", query_string=True),
        name="admin-sign-in",
    ),
    # And this one would check passwords without a limit.
    path(
        "admin/password_change/",
        RedirectView.as_view(pattern_name="change-password"),
        name="admin-change-password",
    ),
    path("admin/", admin.site.urls),
]
