"""Runs the real `serve` once for each line of input, forked so that nothing is imported twice.

It prints each server's process id, and then how that process ended.
"""

import gc
import os
import sys
from io import StringIO

from django.core.management import call_command
from django.urls import get_resolver

import config.asgi  # noqa: F401 (sets Django up)
from hosting.management.commands import serve
from hosting.startup import prepare

if __name__ == "__main__":
    prepare()
    get_resolver().reverse("home")
    gc.freeze()
    for port in sys.stdin:
        if (pid := os.fork()) == 0:
            call_command(serve.Command(), port=int(port), stdout=StringIO())
            sys.exit()
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
