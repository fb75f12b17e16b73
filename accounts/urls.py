from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from accounts import entrance, views

urlpatterns = [
    path("carry/", entrance.carry, name="carry"),
    path("carry/<slug:secret>/", entrance.arrive, name="arrive"),
    path("account/sign-up/", entrance.sign_up, name="sign-up"),
    path("account/sign-up/<slug:secret>/", entrance.sign_up, name="invited"),
    path("account/sign-in/", entrance.SignInView.as_view(), name="sign-in"),
    path("account/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/forgotten/", entrance.forgotten, name="forgotten-password"),
    path("account/reset/<uidb64>/<token>/", entrance.ResetView.as_view(), name="reset-password"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/email/", views.change_mail, name="change-mail"),
    path("account/tokens/", views.token_list, name="tokens"),
    path("account/tokens/<id:id>/", views.change_token, name="token"),
    path("account/export/", views.export, name="export-account"),
    path("account/delete/", views.delete, name="delete-account"),
    # The admin's own form would leave a guest's things behind.
    path("admin/login/", RedirectView.as_view(pattern_name="sign-in", query_string=True)),
    # And this one would check passwords without a limit.
    path("admin/password_change/", RedirectView.as_view(pattern_name="change-password")),
    path("admin/", admin.site.urls),
]
