"""The record in Django's admin, to be looked at. A write from here would skip the rules and the history."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import ForeignKey, Model, QuerySet
from django.http import HttpRequest

from league.access import MEMBERS_ONLY, access_of, member_leagues, visible_leagues
from league.models import Access, Change, Fact, League, Membership

_COLUMNS = 6


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """Only what the site would show this user: owning the installation opens no private league."""
        leagues = visible_leagues(request.user)
        if self.model in (Membership, Change):  # the history's rows name the members too
            mine = member_leagues(request.user)
            leagues = mine.filter(
                pk__in=[each.pk for each in mine if access_of(request.user, each) >= Access.ORGANISER]
            )
        return super().get_queryset(request).filter(**{f"{_path_to_league(self.model)}__in": leagues})

    def get_list_display(self, request: HttpRequest) -> tuple[str, ...]:
        hidden = self.get_exclude(request)
        return tuple(field.name for field in self.opts.concrete_fields if field.name not in hidden)[:_COLUMNS]

    def get_exclude(self, request: HttpRequest, obj: Model | None = None) -> tuple[str, ...]:
        """What only members may see, in the tables that hold other people's public leagues."""
        fields = () if self.model is Membership else self.opts.concrete_fields
        return tuple(field.name for field in fields if field.attname in MEMBERS_ONLY)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """No list offers a filter, and one typed into the address would test a hidden column."""
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def _path_to_league(model: type[Model]) -> str:
    """The shortest lookup that leads from every row of the model to its league."""
    paths: list[tuple[type[Model], str]] = [(model, "")]
    for reached, path in paths:  # the list grows as it is walked
        if reached is League:
            return f"{path}pk"
        keys = [field for field in reached._meta.concrete_fields if isinstance(field, ForeignKey) and not field.null]
        paths += [(key.related_model, f"{path}{key.name}__") for key in keys]
    raise LookupError(f"{model.__name__} belongs to no league")


admin.site.register(
    [model for model in apps.get_app_config("league").get_models() if issubclass(model, Fact | Change)], ReadOnlyAdmin
)
