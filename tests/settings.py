import atexit
import os
import shutil
import tempfile

# Tests never touch the real data folder.
os.environ["BANDOLIER_DATA"] = tempfile.mkdtemp(prefix="bandolier-tests-")
atexit.register(shutil.rmtree, os.environ["BANDOLIER_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

# Threads that tests start must not keep the test database open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock it as they do in a real server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

RATE_LIMITS = False
COMPUTER_PAUSE = 0
