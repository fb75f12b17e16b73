"""Small charts as SVG. Each comes with the same figures as a table, for screen readers."""

from collections.abc import Sequence
from typing import Any

from django import template

register = template.Library()

HEIGHT = 64


@register.filter
def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


@register.inclusion_tag("core/charts.html#histogram")
def histogram(
    title: str, chances: Sequence[float], columns: int = 0, top: float = 0
) -> dict[str, object]:
    """With the same `columns` and `top`, histograms can be compared by eye."""
    columns, top = max(columns, len(chances)), top or max(chances)
    width, every = 100 / columns, 1 + columns // 13
    bars = [
        {
            "count": count,
            "chance": chance,
            "x": f"{count * width + 1:.1f}%",
            "middle": f"{(count + 0.5) * width:.1f}%",
            "height": (height := round(HEIGHT * chance / top, 1)),
            "y": round(14 + HEIGHT - height, 1),
            "is_numbered": count % every == 0,
            "is_labeled": chance >= 0.005 and (columns <= 7 or chance == max(chances)),
        }
        for count, chance in enumerate([*chances, *[0] * (columns - len(chances))])
    ]
    return {"title": title, "bars": bars, "width": f"{max(0.5, width - 2):.1f}%"}


@register.inclusion_tag("core/charts.html#bar")
def bar(value: float | None, most: float) -> dict[str, object]:
    return {"width": f"{100 * max(0, value or 0) / (most or 1):.1f}%"}


@register.simple_tag
def points(values: Sequence[float], top: float) -> str:
    """For a polyline in a chart that is 300 by 100, less a margin for the axes' numbers."""
    step = 264 / max(1, len(values) - 1)
    return " ".join(
        f"{28 + i * step:.0f},{82 - 76 * v / (top or 1):.1f}" for i, v in enumerate(values)
    )


@register.filter
def points_of_percent(share: float) -> str:
    return f"{100 * share:.0f}"


@register.inclusion_tag("core/charts.html#rate-bar")
def rate_bar(rate: Any) -> dict[str, object]:
    """A `share` from 0 to 1, with its `margin` of error, against a mark at one half."""
    ends = rate.share, max(0, rate.share - rate.margin), min(1, rate.share + rate.margin)
    return dict(zip(("width", "low", "high"), (f"{end:.1%}" for end in ends), strict=True))
