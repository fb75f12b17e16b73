from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.models import Campaign, Member


class MemberInline(admin.TabularInline):  # type: ignore[type-arg]
    """For a campaign whose organizers have gone quiet."""

    model = Member
    readonly_fields = ["name", "user", "has_dropped"]
    fields = [*readonly_fields, "is_organizer"]
    can_delete = False
    max_num = 0


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The host can look, hide and delete. Every other change is an organizer's order."""

    list_display = ["name", "turn", "is_finished", "is_public", "updated"]
    list_filter = ["is_public", "is_finished"]
    search_fields = ["name", "=id"]
    readonly_fields = ["id", "name", "rulebook", "turn", "is_finished"]
    fields = [*readonly_fields, "is_public"]
    inlines = [MemberInline]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_public", "updated"])
