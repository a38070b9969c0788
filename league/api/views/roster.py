"""Teams, drivers and players. The three behave alike, so their views come from one pattern."""

from typing import Any, ClassVar

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView, listing
from league.api.serializers.leagues import (
    AliasSerializer,
    DriverSerializer,
    MergeSerializer,
    PlayerSerializer,
    TeamSerializer,
)
from league.api.views.leagues import NameFilter
from league.models import Driver, Player, Team
from league.names import name_key
from league.services import roster
from league.services.changes import change
from league.services.merging import merge
from rules.errors import IllegalError
from rules.messages import Message

KINDS = {"teams": (Team, TeamSerializer), "drivers": (Driver, DriverSerializer), "players": (Player, PlayerSerializer)}


class _Roster(LeagueView):
    topic: ClassVar[str] = "Teams, drivers and players"

    def everyone(self) -> QuerySet[Any]:
        return self.get_queryset().model.objects.filter(league=self.league).order_by("key")  # type: ignore[no-any-return]


class NameList(mixins.ListModelMixin, _Roster):
    filterset_class = NameFilter

    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(self.everyone())

    def post(self, request: Request, **route: str) -> Response:
        named = self.get_queryset().model(league=self.league, **self.read())
        return self.show(roster.add_named([named], actor=self.actor)[0], status=201)


class OneName(_Roster):
    def get(self, request: Request, **route: str) -> Response:
        return self.show(self.one_of(self.everyone()))

    def patch(self, request: Request, **route: str) -> Response:
        named, body = self.one_of(self.everyone()), self.read(partial=True)
        summary = Message("roster.details_changed", "Changed the details of {name}", name=named.name)
        with change(self.league, self.actor, summary):
            roster.rename(named, body.pop("name", named.name), actor=self.actor)
            if "colour" in body:
                roster.recolour(named, body["colour"], actor=self.actor)
            elif body:
                roster.update_driver(named, actor=self.actor, **{"player": named.player, "skill": named.skill} | body)
        return self.show(named)

    def delete(self, request: Request, **route: str) -> Response:
        """Removes a name that was added by mistake, and is on no record."""
        roster.remove_unused(self.one_of(self.everyone()), actor=self.actor)
        return Response(status=204)


class Aliases(_Roster):
    serializer_class = AliasSerializer

    @extend_schema(responses=AliasSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """The other spellings by which a file may call this driver or team."""
        return self.show_page(list(self.one_of(self.everyone()).aliases.order_by("key")))

    def post(self, request: Request, **route: str) -> Response:
        named, name = self.one_of(self.everyone()), self.read()["name"]
        roster.add_alias(named, name, actor=self.actor)
        alias = named.aliases.filter(key=name_key(name)).first()
        if alias is None:
            raise IllegalError(
                Message("alias.own_name", "That is already the name of {name}.", name=named.name), "name"
            )
        return self.show(alias, status=201)


class OneAlias(LeagueView):
    topic = _Roster.topic
    serializer_class = AliasSerializer

    def delete(self, request: Request, **route: str) -> Response:
        roster.remove_alias(self.one_of(self.league.aliases.all()), actor=self.actor)
        return Response(status=204)


class Merge(_Roster):
    @extend_schema(request=MergeSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Gives all that this duplicate did to the other, and keeps its name as an alias."""
        duplicate = self.one_of(self.everyone())
        into = self.everyone().filter(pk=self.read(MergeSerializer)["into_id"]).first()
        if into is None:
            raise IllegalError(Message("merge.unknown_id", "The league has nobody with that id."), "into_id")
        merge(duplicate, into, actor=self.actor)
        return self.show(into)


def options_for(kind: str) -> dict[str, object]:
    model, serializer = KINDS[kind]
    return {"queryset": listing(model), "serializer_class": serializer}
