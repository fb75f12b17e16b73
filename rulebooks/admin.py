from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from rulebooks.models import Version


@admin.register(Version)
class VersionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Only to look at: a version never changes, and files elsewhere may name it."""

    list_display = ["name", "id", "created"]
    fields = ["name", "id", "created"]
    search_fields = ["name", "=id"]
    ordering = ["-created"]

    def view_on_site(self, obj: Version) -> str:
        return reverse("rulebook", args=[obj.pk])

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
