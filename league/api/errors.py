"""One shape for every error: `{"error": {"code": ..., "message": ..., "fields": {name: [messages]}}}`."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404
from django.utils.translation import gettext
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from league.errors import ConflictError
from league.wording import api_words
from rules.errors import RuleError


class _Problem(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="invalid, refused, conflict, not_found, permission_denied, throttled, …")
    message = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        by_field = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return super().get_fields() | {"fields": by_field}


class ErrorSerializer(serializers.Serializer[Any]):
    error = _Problem()


def respond(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RuleError):
        status, code = (409, "conflict") if isinstance(error, ConflictError) else (400, "refused")
        said = api_words(error.message)
        return Response(error_body(code, said, {error.field: [said]} if error.field else {}), status)
    error = _translated(error)
    response = views.exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    if isinstance(error, exceptions.ValidationError):
        fields: dict[str, list[str]] = {}
        for name, message in _flatten(error.detail, ""):
            fields.setdefault(name, []).append(message)
        summary = " ".join(f"{name}: {text}" if name else text for name in fields for text in fields[name])
        response.data = error_body("invalid", summary, {name: texts for name, texts in fields.items() if name})
    else:
        response.data = error_body(error.default_code, str(error.detail), {})
    return response


def _translated(error: Exception) -> Exception:
    if isinstance(error, Http404):
        return exceptions.NotFound()
    if isinstance(error, PermissionDenied):
        return exceptions.PermissionDenied(*error.args)
    if isinstance(error, RecursionError | RequestDataTooBig):
        return exceptions.ParseError(gettext("The request is too large, or nested too deeply."))
    return error


def error_body(code: str, message: str, fields: dict[str, list[str]]) -> dict[str, object]:
    fields = {_printable(name): list(map(_printable, texts)) for name, texts in fields.items()}
    return {"error": {"code": code, "message": _printable(message), "fields": fields}}


def _printable(text: str) -> str:
    """A message may quote the request, and JSON can spell half a character, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _flatten(detail: object, path: str) -> Iterator[tuple[str, str]]:
    """Nested fields get dotted names, such as `cars.2.place`."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, str) else f"{path}.{index}".lstrip("."))
    else:
        yield path, str(detail)
