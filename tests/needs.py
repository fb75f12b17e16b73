import os
import shutil

import pytest


def program(*names):
    """The path of a program. Without it a test is skipped, or in CI fails."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{names[0]} is not installed")
