"""The schema, its docs page, and the answer to an address that is no part of the API."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework import exceptions, views
from rest_framework.request import Request
from rest_framework.response import Response


class _RememberingGenerator(SchemaGenerator):
    def get_schema(self, request: Request | None = None, public: bool = False) -> Any:
        return _schema()


@cache
def _schema() -> Any:
    with translation.override(settings.LANGUAGE_CODE):
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class SchemaView(SpectacularAPIView):
    """The schema is the same for everyone, and slow to work out, so each process does that once."""

    generator_class = _RememberingGenerator

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """In English, whoever asks. It is rendered here because it holds lazy text."""
        with translation.override(settings.LANGUAGE_CODE):
            response = super().dispatch(request, *args, **kwargs)
            return response.render() if isinstance(response, Response) else response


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
