"""The real site with one more route: a view that does nothing, behind the same middleware."""

from django.conf import settings
from django.http import HttpResponse
from django.urls import include, path

from config.wsgi import application

__all__ = ["application", "urlpatterns"]

urlpatterns = [path("trivial/", lambda request: HttpResponse("ok")), path("", include(settings.ROOT_URLCONF))]
settings.ROOT_URLCONF = __name__
