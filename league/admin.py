"""The record in Django's admin, to be looked at. A write from here would skip the rules and the history."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from league.models import Change, Fact

_COLUMNS = 6


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    show_full_result_count = False

    def get_list_display(self, request: HttpRequest) -> tuple[str, ...]:
        return tuple(field.name for field in self.opts.concrete_fields[:_COLUMNS])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


admin.site.register(
    [model for model in apps.get_app_config("league").get_models() if issubclass(model, Fact | Change)], ReadOnlyAdmin
)
