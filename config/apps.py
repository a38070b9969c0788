from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from config.home import make_database_private


class InstallationConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        connection_created.connect(make_database_private)
