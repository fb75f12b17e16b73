"""`make bench`: medians of the work that has a target."""

import os
import statistics
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench import odds  # noqa: E402


def median_ms(job, runs):
    def once():
        start = time.perf_counter()
        job()
        return 1000 * (time.perf_counter() - start)

    return statistics.median(once() for _ in range(runs))


for name, job, runs, target in odds.cases():
    took = median_ms(job, runs)
    print(f"{name:<62}{took:8.1f} ms   target {target} ms{'   MISSED' * (took >= target)}")
