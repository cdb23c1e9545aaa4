"""Django's settings. An operator changes them through the environment, never here."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF, UNSAFE_INLINE
from django.http.request import split_domain_port

from dominoes_site import environment
from dominoes_site.accounts.settings import *  # noqa: F403

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel has templates/, static/ and locale/ inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
LIMITS = environment.limits()
DATA_UPLOAD_MAX_MEMORY_SIZE = LIMITS.request_bytes
PUBLIC_TABLES = environment.public_tables()

# An origin with no path. `reverse` and `static` add the prefix, which no request can change.
PUBLIC_URL = environment.public_url()
FORCE_SCRIPT_NAME = environment.path_prefix()
PUBLIC_HOST = split_domain_port(urlsplit(PUBLIC_URL).netloc)[0]
# Where other devices on the network reach this server, when `serve --host` opens it to them.
NETWORK_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([PUBLIC_HOST] if PUBLIC_HOST else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

TRUSTED_PROXIES = environment.trusted_proxies()
# Safe because ForwardedSchemeMiddleware drops this header unless a trusted proxy sent it.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0

_mail = environment.email()
CAN_SEND_EMAIL = bool(_mail and PUBLIC_URL)
EMAIL_BACKEND = _mail.get("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend")
EMAIL_HOST = _mail.get("EMAIL_HOST") or ""
EMAIL_PORT = _mail.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = bool(_mail.get("EMAIL_USE_TLS"))
EMAIL_USE_SSL = bool(_mail.get("EMAIL_USE_SSL"))
EMAIL_FILE_PATH = _mail.get("EMAIL_FILE_PATH")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _mail.get("FROM") or f"Dominoes <noreply@{PUBLIC_HOST or 'localhost'}>"

INSTALLED_APPS = [
    "game",
    "stats",
    "dominoes_site",
    "dominoes_site.accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    "dominoes_site.serving.health.HealthMiddleware",
    "dominoes_site.serving.proxies.ForwardedSchemeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "dominoes_site.serving.static_files.middleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "dominoes_site.languages.middleware.LanguageMiddleware",
    "dominoes_site.serving.limits.LimitsMiddleware",
    "dominoes_site.serving.malformed.MalformedMiddleware",
    "dominoes_site.accounts.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "dominoes_site.accounts.owners.OwnerMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "dominoes_site.urls"
WSGI_APPLICATION = "dominoes_site.wsgi.application"
ASGI_APPLICATION = "dominoes_site.asgi.application"

_about_the_visitor = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "environment": "dominoes_site.templating.environment",
            "context_processors": [*_about_the_visitor, "dominoes_site.templating.visitor"],
        },
    },
    # The admin's pages extend Django's own, and so are in its language.
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                *_about_the_visitor,
                "django.template.context_processors.request",
            ],
            "libraries": {"overview": "game.admin.overview", "jinja": "game.admin.jinja"},
        },
    },
]

DATABASES: dict[str, dict[str, Any]] = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS = {
    # Pub/sub keeps nothing in Redis and subscribes again by itself after a restart.
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "dominoes_site.serving.channel_layer.MachineChannelLayer"}
}
# Past MAX_ENTRIES, the keys used longest ago are forgotten, so memory stays flat.
_in_memory = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 20_000},
}
_in_redis = {
    "BACKEND": "django.core.cache.backends.redis.RedisCache",
    # A list, because Django would split a string at any comma or semicolon in its password.
    "LOCATION": [REDIS_URL],
    "KEY_PREFIX": "dominoes",
    "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
}
CACHES = {"default": _in_redis if REDIS_URL else _in_memory, "local": _in_memory}

SESSION_ENGINE = "stats.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# A visit that starts no match writes no row.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # Tiles carry their places on the table as CSS variables.
        "style-src-attr": [UNSAFE_INLINE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
# Each under its own name, as the switch shows it.
LANGUAGES = [("en", "English"), ("es", "Español"), ("pt-br", "Português")]
LANGUAGE_COOKIE_NAME = "language"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
FORMAT_MODULE_PATH = "dominoes_site.languages.formats"
TIME_ZONE = "UTC"

STATIC_URL = f"{FORCE_SCRIPT_NAME}/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "dominoes_site.serving.static_files.HashedStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "level": "WARNING", "formatter": "line"}
    },
    "root": {"handlers": ["stderr"]},
    # Its warnings are of visitors who break a protocol.
    "loggers": {"twisted": {"level": "ERROR"}},
}
