"""Settings come from the environment; docs/hosting.md lists them."""

from hashlib import sha256
from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from core.files import MAX_BYTES
from hosting import environment
from hosting.outages import log_briefly
from hosting.secret_key import stored_secret_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder(
    env.str("BANDOLIER_DATA", "") or platformdirs.user_data_dir("bandolier")
)

DEBUG = env.bool("BANDOLIER_DEBUG", False)
SECRET_KEY = env.str("BANDOLIER_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("BANDOLIER_HOSTS", default=[])]
LAN_ADDRESS = env.str("BANDOLIER_LAN_ADDRESS", "")
PROXIES = environment.networks("BANDOLIER_PROXIES", "127.0.0.1,::1")
WEBHOOK_NETWORKS = environment.networks("BANDOLIER_WEBHOOK_NETWORKS")

site = environment.site_address(env.str("BANDOLIER_URL", ""))
SITE_URL = site.geturl()
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(site.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind the other sites of a club's domain.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "home",
    "hosting",
    "notifications",
    "webhooks",
    "campaigns",
    "lab",
    "battles.monkeys",
    "battles.elite",
    "battles",
    "roster",
    "ammo",
    "rulebooks",
    "accounts",
    "core",
    "corsheaders",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "template_partials",
]

MIDDLEWARE = [
    "core.middleware.keep_method",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "core.middleware.ProblemMiddleware",
    "hosting.middleware.watch_writes",
    "accounts.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.note_visit",
    "accounts.middleware.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
USE_I18N = False
TIME_ZONE = "UTC"

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "core.templatetags.ui",
                "core.templatetags.charts",
                "rulebooks.templatetags.art_ui",
                "rulebooks.templatetags.rules_ui",
                "ammo.templatetags.ammo_ui",
                "battles.templatetags.battle_ui",
                "campaigns.templatetags.campaign_ui",
                "notifications.templatetags.waiting_ui",
            ],
        },
    }
]

database = environment.database(env.str("DATABASE_URL", ""), DATA_DIR / "bandolier.sqlite3")
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Each queue has its own worker, so that no simulation delays a live game.
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["live", "slow"]}}
COMPUTER_PAUSE = env.float("BANDOLIER_COMPUTER_PAUSE", 0.4)

TROOP_TREASURER = "campaigns.treasury.CampaignTreasurer"

GUESTS = not env.str("BANDOLIER_GUESTS", "") or env.bool("BANDOLIER_GUESTS")
SIGN_UP = env.str("BANDOLIER_SIGN_UP", "") or "open"
if SIGN_UP not in ("open", "invite", "closed"):
    raise ImproperlyConfigured(f"BANDOLIER_SIGN_UP is open, invite or closed, not “{SIGN_UP}”.")

QUOTA_MB = environment.megabytes("BANDOLIER_QUOTA_MB", 250)
GUEST_QUOTA_MB = environment.megabytes("BANDOLIER_GUEST_QUOTA_MB", 50)

RATE_LIMITS = env.str("BANDOLIER_RATE_LIMITS", "").lower() not in ("off", "false", "0")

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update(env.email("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("BANDOLIER_MAIL_FROM", "") or "bandolier@localhost"

CORS_URLS_REGEX = r"^/api/"
CORS_ALLOWED_ORIGINS = [
    origin.strip().removesuffix("/") for origin in env.list("BANDOLIER_CORS_ORIGINS", default=[])
]
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "last-event-id"]
CORS_EXPOSE_HEADERS = ["content-disposition", "retry-after"]

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_NAME = f"bandolier-{sha256(f'cookie {SECRET_KEY}'.encode()).hexdigest()[:8]}"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
MESSAGE_STORAGE = "accounts.cookies.MessageStorage"
CSRF_FAILURE_VIEW = "hosting.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BYTES

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "hosting.storage.StaticStorage"}}
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["map", "png", "woff2"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "accounts.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["core.rest.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.rest.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "core.rest.exception_handler",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Bandolier",
    "DESCRIPTION": "Start with `POST /api/v1/guests/`, then give its token to **Authorize**.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["core.openapi.finishing.finish"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "filters": [log_briefly]}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "django_tasks": {"handlers": ["stderr"], "level": "ERROR"},
        "django.security.DisallowedHost": {"filters": [environment.name_our_setting]},
    },
}

# Each holds only what can never go stale, so processes need not share them.
CACHES = {
    name: {
        "BACKEND": "core.caches.SizedCache",
        "LOCATION": name,
        "OPTIONS": {"MEGABYTES": megabytes},
    }
    for name, megabytes in {"default": 24, "template_fragments": 12}.items()
}
