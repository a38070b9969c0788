"""The Celery app: on Redis if there is one, and otherwise on the embedded broker."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("pitwall", include=["races.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # threads, too, send through it
