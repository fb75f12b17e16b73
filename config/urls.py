from django.urls import include, path

api = [
    path("", include("core.api_urls")),
    path("", include("accounts.api_urls")),
    path("me/", include("notifications.api_urls")),
    path("campaigns/", include("campaigns.api_urls")),
    path("campaigns/<id:id>/webhooks/", include("webhooks.api_urls")),
    path("", include("lab.api_urls")),
    path("", include("battles.api_urls")),
    path("", include("roster.api_urls")),
    path("", include("ammo.api_urls")),
    path("rulebooks/", include("rulebooks.api_urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("", include("home.urls")),
    path("", include("hosting.urls")),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("campaigns/", include("campaigns.urls")),
    path("campaigns/<id:id>/webhooks/", include("webhooks.urls")),
    path("", include("lab.urls")),
    path("", include("battles.urls")),
    path("", include("roster.urls")),
    path("", include("ammo.urls")),
    path("", include("rulebooks.urls")),
]

handler400 = "hosting.views.bad_request"
handler404 = "hosting.views.not_found"
handler500 = "hosting.views.server_error"
