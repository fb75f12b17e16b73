from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.deletion import delete_user, delete_users
from accounts.models import Invitation, Token, User
from accounts.registration import invitation_path
from accounts.resets import reset_path
from core.links import link_to

admin.site.site_header = admin.site.site_title = "Bandolier admin"


def _show_links(request: HttpRequest, title: str, paths: dict[Any, str]) -> HttpResponse:
    links = [(holder, link_to(request, path).url) for holder, path in paths.items()]
    context = admin.site.each_context(request) | {"title": title, "links": links}
    return render(request, "accounts/admin_links.html", context)


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_guest", "is_staff", "is_active", "last_seen"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "email", "=id"]
    ordering = ["is_guest", "username"]
    readonly_fields = ["date_joined", "last_seen"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_guest", "is_active"]}),
        ("Admin rights", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": ["date_joined", "last_seen"]}),
    ]
    actions = ["make_reset_links"]

    @admin.action(description="Make password reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if users.exclude(is_guest=False, is_active=True).exists():
            message = "Guests and inactive users have no password to reset. Leave them out."
            self.message_user(request, message, messages.ERROR)
            return None
        return _show_links(request, "Reset links", {user: reset_path(user) for user in users})

    def get_deleted_objects(self, objs: Iterable[User], request: HttpRequest) -> Any:
        """Django would refuse over the troops and battles, which leaving takes care of."""
        names = [f"{user}, with all that is theirs alone" for user in objs]
        return names, {"users": len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_user(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        delete_users(queryset)


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "user", "read_only", "created"]
    list_filter = ["read_only"]
    search_fields = ["name", "user__username"]
    readonly_fields = ["user", "created"]
    ordering = ["-created"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "expires", "used", "used_by"]
    list_select_related = ["used_by"]
    search_fields = ["note"]
    ordering = ["-expires"]

    def response_add(
        self, request: HttpRequest, obj: Invitation, post_url_continue: str | None = None
    ) -> HttpResponse:
        return _show_links(request, "Invitation link", {obj: invitation_path(obj)})
