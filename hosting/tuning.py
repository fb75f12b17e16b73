"""Fits the interpreter to a server, whose small requests run beside a rare huge one."""

import ctypes
import gc
import platform
import sys

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
YOUNG_OBJECTS = 20_000


def tune() -> None:
    # What is loaded by now stays for good, and each pass of the collector over it takes 60 ms.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    # A tap gives up the interpreter at each query, and may wait this long to get it back.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread keeps for good the most memory that it has ever needed.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 512 * 1024)


def sweep_up() -> None:
    """Only once tuned, when a pass is quick."""
    if gc.get_threshold()[0] == YOUNG_OBJECTS:
        gc.collect()
