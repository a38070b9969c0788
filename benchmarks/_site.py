"""The real site with one more route: a view that does nothing, behind the same middleware."""

from django.http import HttpResponse
from django.urls import get_resolver, path

from config.wsgi import application

__all__ = ["application"]

get_resolver().url_patterns.insert(0, path("trivial/", lambda request: HttpResponse("ok")))
