from django.urls import path

from accounts import api

urlpatterns = [
    path("guests/", api.GuestsView.as_view()),
    path("sign-up/", api.SignUpView.as_view()),
    path("sign-in/", api.SignInView.as_view()),
    path("sign-out/", api.SignOutView.as_view()),
    path("password/forgotten/", api.ForgottenView.as_view()),
    path("password/reset/", api.ResetView.as_view()),
    path("me/", api.MeView.as_view()),
    path("me/password/", api.PasswordView.as_view()),
    path("me/email/", api.MailView.as_view()),
    path("me/export/", api.ExportView.as_view()),
    path("me/delete/", api.DeleteView.as_view()),
    path("me/handover/", api.HandoverView.as_view()),
    path("tokens/", api.TokensView.as_view()),
    path("tokens/<id:id>/", api.TokenView.as_view()),
]
