from functools import lru_cache

from lab.rules.profiling import Profiler
from rulebooks.models import rulebook


@lru_cache(maxsize=16)
def referee_for(version: str) -> Profiler:
    """It is kept for the odds that it remembers."""
    return Profiler(rulebook(version))
