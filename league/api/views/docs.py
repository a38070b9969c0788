"""The schema, its docs page, and the answer to an address that is no part of the API."""

from functools import cache
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework import exceptions, views
from rest_framework.request import Request


class _RememberingGenerator(SchemaGenerator):
    def get_schema(self, request: Request | None = None, public: bool = False) -> Any:
        return _schema()


@cache
def _schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class SchemaView(SpectacularAPIView):
    """The schema is the same for everyone, and slow to work out, so each process does that once."""

    generator_class = _RememberingGenerator


class Docs(SpectacularSwaggerSplitView):
    """The split view, because it keeps its script out of the page, as the content security policy asks."""

    template_name = "league/api/docs.html"
    url_name = "api-schema"


@extend_schema(exclude=True)
class Unknown(views.APIView):
    authentication_classes = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise exceptions.NotFound(
            gettext("The API has no such address. Each ends in a slash; /api/v1/docs/ lists them.")
        )
