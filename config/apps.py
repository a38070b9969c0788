from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from config.safety_copy import copy_before_migrating


class InstallationConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        # The signal is sent once for each app that has models; one copy is enough.
        pre_migrate.connect(copy_before_migrating, sender=apps.get_app_config("auth"))
