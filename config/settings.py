"""Settings, all from the environment. docs/operations.md lists the variables."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import fontpkg
from django.core.exceptions import ImproperlyConfigured

from config.home import open_home, secret_key
from config.variables import address, env, seconds
from league.api import settings as api

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[League] run
# Our matrices are small, and on a busy machine numpy's threads spend far longer waiting for each other than working.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PITWALL_HOME = open_home()
PITWALL_URL = address("PITWALL_URL", ("https://", "http://")).rstrip("/")
PITWALL_BACKUPS = env.str("PITWALL_BACKUPS", "")  # the folder of the daily backups, if not in the data directory
REDIS_URL = address("REDIS_URL", ("redis://", "rediss://"))
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}
DATABASE_URL = address("DATABASE_URL", ("postgres://", "postgresql://", "sqlite://"), env.db_url_config)

DEBUG = env.bool("PITWALL_DEBUG", False)
SECRET_KEY = env.str("PITWALL_SECRET_KEY", "") or secret_key(PITWALL_HOME)

INSTALLED_APPS = [
    # Earlier apps' templates and commands win, so `races` can fill the blocks that `league` leaves.
    "benchmarks",
    "config",
    "races",
    "league",
    "league.submissions",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.client_address",
    "config.middleware.limit_size",
    "config.middleware.private_by_default",
    "league.submissions.outbox.OutboxMiddleware",
    "league.submissions.repeats.RepeatedSubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "config.failures.OutageMiddleware",
    "league.sessions.stay_signed_in",
    "league.sessions.sign_in_when_approved",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "league.templatetags.wording"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "league.form_renderer.FormRenderer"

# Static files are served from where they were installed: there is nothing to collect, and nothing to write.
STATIC_URL = "/static/"
STATICFILES_DIRS = [("fonts", fontpkg.path("Exo 2").parent)]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
LANGUAGES = [("en-gb", "English"), ("fr", "Français"), ("pt-br", "Português")]
LOCALE_PATHS = [Path(__file__).with_name("locale")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60  # the most that browsers allow
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"

# The database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": PITWALL_HOME / "pitwall.sqlite3"}
}
DATABASES["default"]["CONN_MAX_AGE"] = 600
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["ENGINE"] = "config.sqlite3"
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that later writes fails at once when another is writing; an immediate one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # With WAL, anything less than FULL can lose the last commits in a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:  # a server that never answers would hold each thread for minutes
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)

# The cache

PITWALL_CACHE = env.bool("PITWALL_CACHE", True)
CACHES: dict[str, dict[str, object]]
if not PITWALL_CACHE:
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
elif REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "config.cache.OptionalRedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": env.str("_PITWALL_START", ""),  # new with each start, so an upgrade serves no old page
        }
    }
else:
    CACHES = {"default": {"BACKEND": "config.cache.ProcessCache"}}

# Jobs. Their rows hold the results and the retries, so Celery keeps none and acknowledges a message at once.

PITWALL_JOB_TIMEOUT = seconds("PITWALL_JOB_TIMEOUT", 20.0)  # of silence, before a run counts as dead
CELERY_BROKER_URL = REDIS_URL or "embedded://localhost"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "config.embedded_broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}  # a page never waits for a broker to return
# Left to itself, Celery checks no certificate.
CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if REDIS_URL.startswith("rediss://") else None
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker always does
CELERY_TASK_DEFAULT_QUEUE = "jobs"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # moot without late acknowledgement; unset, it warns
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Notices

DISCORD_API = "https://discord.com/api/v10"
EMAIL_URL = address("EMAIL_URL", ("smtp://", "smtp+tls://", "smtp+ssl://"))
EMAIL_TIMEOUT = 10
if EMAIL_URL:
    _mail = env.email_url_config(EMAIL_URL)
    EMAIL_USE_TLS, EMAIL_USE_SSL = "EMAIL_USE_TLS" in _mail, "EMAIL_USE_SSL" in _mail
    EMAIL_HOST = _mail["EMAIL_HOST"]
    EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = (
        str(_mail[name] or "") for name in ("EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD")
    )
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or EMAIL_HOST_USER
    if "@" not in DEFAULT_FROM_EMAIL:
        raise ImproperlyConfigured("EMAIL_FROM must be the address that mail is sent from.")

# The API

REST_FRAMEWORK = api.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api.SPECTACULAR_SETTINGS

# Accounts

SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # the most that browsers allow: a player may have no password to sign in with
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "league.services.tokens.EndWritingTokens"}]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole club shares one address
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "league/accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024  # a pasted sheet of 10 MB, once the browser has encoded it
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.str("PITWALL_ALLOWED_HOSTS", "").replace(",", " ").split()]
if PITWALL_URL:
    ALLOWED_HOSTS.append(urlsplit(PITWALL_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PITWALL_URL]
PITWALL_BEHIND_PROXY = PITWALL_URL.startswith("https://")
if PITWALL_BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PITWALL_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Preloading builds the domain into browsers, and takes months to undo.
    SECURE_HSTS_PRELOAD = env.bool("PITWALL_HSTS_PRELOAD", False)
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    LANGUAGE_COOKIE_SECURE = True

# Without DEBUG, Django would only mail its errors. They belong on standard error.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"secrets": {"()": "config.logs.HideLinkSecrets"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "httpx": {"level": "WARNING"},  # a worker at a lower level would log the webhook's address
        "waitress.queue": {"level": "ERROR"},  # it would report each request that waits for a thread
    },
}
