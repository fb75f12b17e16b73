from django import template

from accounts.guests import visitor
from core.waiting import Waiting
from notifications.waiting import waiting_for

register = template.Library()


@register.simple_tag(takes_context=True)
def waiting_list(context: template.Context) -> list[Waiting]:
    """An error page has no request, since it may be the database that failed."""
    request = context.get("request")
    return waiting_for(visitor(request)) if request else []
