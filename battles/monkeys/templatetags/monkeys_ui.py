from django import template

from battles.monkeys.wording import CONDITIONS
from rulebooks.catalogue import Injury, Rulebook
from rulebooks.wording import talent_stats

register = template.Library()


@register.filter
def injury_in(key: str, book: Rulebook) -> Injury:
    return book.injuries[key]


register.filter("condition_name", lambda condition: CONDITIONS[condition])
register.filter("talent_text", talent_stats)
