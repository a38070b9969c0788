"""The installation: settings, URLs, the Celery app, and the commands that run and look after a site."""

__version__ = "0.1.0"
