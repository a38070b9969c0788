"""What every view of the API starts from."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext
from rest_framework import exceptions, generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import View, access_of, check_access, find_league, find_within
from league.api.pagination import Pages
from league.caching import public_page_with
from league.models import Access, ApiToken, League, Race, Round, Season
from league.services.changes import Actor

AnySerializer = serializers.BaseSerializer[Any]


def listing(model: type[Model]) -> QuerySet[Any]:
    """A view's `queryset`, which tells the schema what its filters apply to."""
    return model._default_manager.none()


class ApiView(generics.GenericAPIView[Any]):
    topic: ClassVar[str] = "Leagues"
    queryset = listing(League)  # a view with filters names its own
    query_serializer: ClassVar[type[serializers.Serializer[Any]]] = serializers.Serializer  # its other parameters

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if isinstance(response, Response):
            response.render()
        if request.method not in ("GET", "HEAD") or response.status_code != 200:
            return response
        set_response_etag(response)
        return get_conditional_response(request, etag=response.get("ETag"), response=response) or response  # type: ignore[arg-type]

    def get_object(self) -> None:
        """Only an OPTIONS request asks, and no view here finds its row by `pk`."""

    def read(self, serializer: type[AnySerializer] | None = None, *, partial: bool = False) -> Any:
        """The request's body, validated."""
        context = self.get_serializer_context()
        body = (serializer or self.get_serializer_class())(data=self.request.data, context=context, partial=partial)
        body.is_valid(raise_exception=True)
        return body.validated_data

    def query(self) -> Any:
        """The request's query string, validated."""
        query = self.query_serializer(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return query.validated_data

    def show(self, thing: object, serializer: type[AnySerializer] | None = None, status: int = 200) -> Response:
        shown = (serializer or self.get_serializer_class())(thing, context=self.get_serializer_context())
        return Response(shown.data, status)

    def show_page(self, things: Sequence[object] | QuerySet[Any]) -> Response:
        page = self.paginate_queryset(self.filter_queryset(things) if isinstance(things, QuerySet) else things)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class LeagueView(ApiView):
    """Finds the league, season, round and race that the route names, for a caller with the access needed."""

    reading: ClassVar[Access] = Access.VISITOR
    writing: ClassVar[Access] = Access.ORGANISER
    # False where a read depends on more than the record, such as a job's progress.
    follows_the_record: ClassVar[bool] = True

    league: League
    season: Season
    round: Round
    race: Race
    access: Access

    @classmethod
    def as_view(cls, **initkwargs: Any) -> View:  # type: ignore[override]
        view = super().as_view(**initkwargs)
        if not cls.follows_the_record:
            return view
        filterset = initkwargs.get("filterset_class", getattr(cls, "filterset_class", None))
        parameters = [Pages.page_query_param, Pages.page_size_query_param, *cls.query_serializer().fields]
        parameters += filterset.base_filters if filterset else ()
        return public_page_with(*parameters, costly=None)(view)  # the API has a limit of its own

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.league = find_league(kwargs["league"])
        self.access = self._held(request)
        safe = request.method in permissions.SAFE_METHODS
        needed = self.reading if safe else self.writing
        if self.access < needed and self.league.is_public and self.actor is None:
            raise exceptions.NotAuthenticated
        check_access(self.league, self.access, needed)
        if not safe and isinstance(request.auth, ApiToken) and request.auth.read_only:
            raise exceptions.PermissionDenied(gettext("This token can only read."))
        found = find_within(self.league, dict(kwargs))
        if isinstance(found, Race):
            self.race, found = found, found.round
        if isinstance(found, Round):
            self.round, found = found, found.season
        if isinstance(found, Season):
            self.season = found

    def _held(self, request: Request) -> Access:
        if isinstance(request.auth, ApiToken) and request.auth.league_id != self.league.pk:
            return Access.VISITOR
        return access_of(request.user, self.league)

    @property
    def actor(self) -> Actor:
        return self.request.user if isinstance(self.request.user, User) else None

    def one_of(self, rows: QuerySet[Any]) -> Any:
        """The row that the route's `id` names."""
        return get_object_or_404(rows, pk=self.kwargs["id"])
