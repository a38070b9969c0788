"""What is kept out of the log."""

import logging
from contextlib import suppress

from django.http import HttpRequest
from django.urls import Resolver404, resolve


class HideLinkSecrets(logging.Filter):
    """Django logs the path of a request that fails, and a link that failed to sign someone in still works."""

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            with suppress(Resolver404):
                if secret := resolve(request.path_info).kwargs.get("secret"):
                    record.msg, record.args = record.getMessage().replace(f"/{secret}/", "/SECRET/"), ()
        return True
