"""What a phone needs to keep the site on its home screen, and to open it with no connection."""

import json
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

DAY = 24 * 60 * 60
OFFLINE_FILES = (
    "bandolier.css",
    "print.css",
    "fonts/barlow-condensed-700.woff2",
    "art.svg",
    "icons.svg",
    "logo.svg",
    "scripts/buttons.js",
    "scripts/offline-copies.js",
    "scripts/offline.js",
)


@require_safe
@cache_control(max_age=DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "site/manifest.json", content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser replaces the worker when its text changes, so the text names all that it stores."""
    files = json.dumps([static(name) for name in OFFLINE_FILES])
    version = sha256((_offline_page() + files).encode()).hexdigest()[:12]
    context = {"files": files, "version": version}
    return render(request, "site/service-worker.js", context, "text/javascript")


def _offline_page() -> str:
    """Rendered without the request, since the stored page outlasts a sign-out."""
    return render_to_string("site/offline.html")
