from django.contrib import admin

from core.admin import ShareableAdmin
from roster.models import Troop


@admin.register(Troop)
class TroopAdmin(ShareableAdmin):
    list_display = ["name", "owner", "visibility", "archived", "updated"]
    list_filter = ["visibility", "archived"]
    search_fields = ["name", "owner__username", "=id"]
    readonly_fields = ["id", "name", "owner", "rulebook", "budget", "notes", "created", "updated"]
