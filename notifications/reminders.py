"""One mail for all that has waited a while. What is dealt with sooner is never mailed, and nor is a
battle that keeps moving, so a live game sends none."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django_tasks import task

from core import moments, tasks
from notifications import mail
from notifications.models import Subscription
from notifications.waiting import waiting_for

QUIET = timedelta(minutes=20)
"""How far apart the looks are. A thing is mailed when it is seen unchanged a second time."""
SLACK = timedelta(minutes=1)


def look_soon(user_id: str) -> None:
    """A look that is about to begin may miss the change that calls for this one."""
    to_come = tasks.waiting_as(remind, user_id).filter(run_after__gt=timezone.now() + SLACK)
    if not to_come.exists():
        tasks.enqueue(remind, user_id, seconds=QUIET.total_seconds())


@task(queue_name="slow")
def remind(user_id: str) -> None:
    rows = Subscription.objects.filter(user=user_id).select_related("user")
    if (subscription := rows.first()) is None or not (subscription.is_on and settings.SENDS_MAIL):
        return
    waiting, now = (
        [item for item in waiting_for(subscription.user) if item.is_mailed],
        moments.now(),
    )
    seen = {item.key: subscription.seen.get(item.key, now) for item in waiting}
    long_ago = moments.to_milliseconds(timezone.now() - QUIET + SLACK)
    if ripe := [item for item in waiting if (since := seen[item.key]) and since <= long_ago]:
        mail.send(subscription, "reminder", {"waiting": ripe})
    seen |= {item.key: None for item in ripe}
    rows.update(seen=seen)
    if any(seen.values()):
        look_soon(user_id)
