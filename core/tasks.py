"""Background tasks, shared out fairly. Each is queued with the change that causes it, is short, and
is safe to run twice."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks.base import TASK_MIN_PRIORITY, Task
from django_tasks_db.models import DBTaskResult

MAX_ATTEMPTS = 16
"""The wait doubles after each, so they span about nine hours."""


def enqueue(task: Task[Any, Any], user_id: str, *args: Any, seconds: float = 0) -> None:
    """The task takes `user_id` first, or a campaign's id. It goes behind those who have fewer."""
    priority = max(TASK_MIN_PRIORITY, -waiting_for(user_id, task.queue_name).count())
    run_after = timezone.now() + timedelta(seconds=seconds)
    task.using(priority=priority, run_after=run_after).enqueue(user_id, *args)


def waiting_for(user_id: str, queue: str) -> "QuerySet[DBTaskResult[Any, Any]]":
    waiting = DBTaskResult.objects.filter(queue_name=queue, status=TaskResultStatus.READY)
    return waiting.filter(args_kwargs__args__0=user_id)


def waiting_as(task: Task[Any, Any], user_id: str) -> "QuerySet[DBTaskResult[Any, Any]]":
    return waiting_for(user_id, task.queue_name).filter(task_path=task.module_path)


def sweep(queue: str, longest: timedelta) -> None:
    """Forgets what is done. What failed, or began over `longest` ago, is tried again."""
    tasks, now = DBTaskResult.objects.filter(queue_name=queue), timezone.now()
    if (done := tasks.filter(status=TaskResultStatus.SUCCESSFUL)).exists():
        done.delete()
    abandoned = Q(status=TaskResultStatus.RUNNING, started_at__lte=now - longest)
    for task in tasks.filter(abandoned | Q(status=TaskResultStatus.FAILED)):
        unchanged, attempts = tasks.filter(pk=task.pk, status=task.status), len(task.worker_ids)
        if attempts >= MAX_ATTEMPTS:
            unchanged.delete()
        else:
            wait = timedelta(seconds=2 ** (attempts - 1) - 1)
            unchanged.update(status=TaskResultStatus.READY, run_after=now + wait)
