"""The real settings, on a data directory and a database that belong to this run alone."""

import atexit
import os
import shutil
import tempfile

os.environ["PITWALL_HOME"] = tempfile.mkdtemp(prefix="pitwall-tests-")
atexit.register(shutil.rmtree, os.environ["PITWALL_HOME"], ignore_errors=True)

# Tests clear the cache and fill the queues, so they start a Redis of their own when they need one.
for name in ("REDIS_URL", "EMAIL_URL", "PITWALL_URL", "PITWALL_CACHE", "PITWALL_DEBUG"):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, PITWALL_HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(PITWALL_HOME / "test.sqlite3")}  # threads cannot share one in memory
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_pitwall_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0

DISCORD_API = "http://127.0.0.1:1"  # so that no test can reach the real one
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each new test client would index every static file
