from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from battles import writer
from battles.models import Battle
from core.admin import ShareableAdmin


@admin.register(Battle)
class BattleAdmin(ShareableAdmin):
    list_display = ["title", "name", "game_key", "status", "owner", "visibility", "updated"]
    list_filter = ["game_key", "status", "visibility"]
    search_fields = ["title", "name", "owner__username", "=id"]
    readonly_fields = ["id", "title", "name", "game_key", "status", "owner", "rulebook", "updated"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        writer.set_visibility(obj, obj.visibility)
