from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class ShareableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The host can look, hide and delete. Every other change goes through its app's writer."""

    view_on_site = False
    ordering = ["-updated"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.readonly_fields, "visibility"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=["visibility"])
