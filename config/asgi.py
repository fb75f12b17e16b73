import logging
import os
from asyncio import CancelledError

from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver

THREADS = 4
"""More get less done under load, since they take turns at one interpreter."""

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_wsgi_application()

from battles.live.feeds import BattleFeed  # noqa: E402 (models load only once Django is set up)
from battles.writer import battle_changed  # noqa: E402
from campaigns.live import CampaignFeed  # noqa: E402
from campaigns.writer import TOPIC, campaign_changed  # noqa: E402
from core.streams import Feeds, Streams  # noqa: E402
from hosting import database_file  # noqa: E402
from hosting.bridge import Bridge  # noqa: E402
from hosting.relay import Relay  # noqa: E402
from hosting.tuning import tune  # noqa: E402

feeds = Feeds({TOPIC: CampaignFeed(), "": BattleFeed()})
application = Streams(Bridge(django_application, THREADS), feeds)
battle_changed.connect(application.wake)
campaign_changed.connect(application.wake)


def served() -> Streams:
    """The application for a process of `serve`, which keeps watch on its database until it ends."""
    if connection.vendor == "postgresql":
        battle_changed.connect(Relay(application.wake).announce, weak=False)
    else:
        database_file.hold()
    logging.getLogger("uvicorn.error").addFilter(_is_not_cut_off_by_exit)
    get_resolver().check()  # loads every view
    tune()
    return application


def _is_not_cut_off_by_exit(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))
