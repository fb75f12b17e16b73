"""Fits the interpreter to a server, whose small requests run beside a rare huge one."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
YOUNG_OBJECTS = 20_000
USUAL_TURN, SHORT_TURN = sys.getswitchinterval(), 0.0005

_slow: set[object] = set()


def tune() -> None:
    # What is loaded by now stays for good, and each pass of the collector over it takes 60 ms.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread keeps for good the most memory that it has ever needed.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 512 * 1024)


@contextmanager
def sharing_if_slow(seconds: float) -> Iterator[None]:
    """Within the event loop. Once it has lasted this long, threads take much shorter turns.

    A tap gives up the interpreter at each query, and then waits out another's turn. Short turns all
    the time would cost a busy server a tenth of its speed.
    """
    token = object()

    def mark(is_slow: bool) -> None:
        (_slow.add if is_slow else _slow.discard)(token)
        sys.setswitchinterval(SHORT_TURN if _slow else USUAL_TURN)

    timer = asyncio.get_running_loop().call_later(seconds, mark, True)
    try:
        yield
    finally:
        timer.cancel()
        mark(False)


def sweep_up() -> None:
    """Only once tuned, when a pass is quick."""
    if gc.get_threshold()[0] == YOUNG_OBJECTS:
        gc.collect()
