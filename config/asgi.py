"""Django runs as WSGI in a fixed pool of threads, each with a lasting database connection.

Django's own ASGI handler starts a thread and opens a connection for every request.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

THREADS = 8

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application: Any = get_wsgi_application()
application = WSGIMiddleware(django_application, workers=THREADS)
