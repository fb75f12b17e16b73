from django.urls import path

from accounts import api

urlpatterns = [
    path("guests/", api.GuestsView.as_view(), name="api-guests"),
    path("sign-up/", api.SignUpView.as_view(), name="api-sign-up"),
    path("sign-in/", api.SignInView.as_view(), name="api-sign-in"),
    path("sign-out/", api.SignOutView.as_view(), name="api-sign-out"),
    path("password/forgotten/", api.ForgottenView.as_view(), name="api-forgotten-password"),
    path("password/reset/", api.ResetView.as_view(), name="api-reset-password"),
    path("me/", api.MeView.as_view(), name="api-me"),
    path("me/password/", api.PasswordView.as_view(), name="api-change-password"),
    path("me/email/", api.MailView.as_view(), name="api-change-mail"),
    path("me/export/", api.ExportView.as_view(), name="api-export-account"),
    path("me/delete/", api.DeleteView.as_view(), name="api-delete-account"),
    path("me/handover/", api.HandoverView.as_view(), name="api-handover"),
    path("me/recovery/", api.RecoveryView.as_view(), name="api-recovery"),
    path("me/quota/", api.QuotaView.as_view(), name="api-quota"),
    path("tokens/", api.TokensView.as_view(), name="api-tokens"),
    path("tokens/<id:id>/", api.TokenView.as_view(), name="api-token"),
]
