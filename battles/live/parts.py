"""A battle's screen is made of parts, so that a change is sent as only the parts that it changed.

A part's template sees nothing but its model and the rulebook. Equal models are therefore rendered
once, whoever looks at them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from threading import Lock

import msgspec
from cachetools import cached
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.caches import sized
from rulebooks.models import rulebook

CACHE_MEGABYTES = 24
_INDENTS = re.compile(r"\n\s+")


@dataclass(frozen=True)
class Viewer:
    """All that a screen depends on besides the state."""

    seats: tuple[str, ...] = ()
    is_display: bool = False
    """A big screen or a replay: all is unfolded, and nothing can be tapped."""


class Part:
    def __init__(self, id: str, template: str, model: object, tag: str = "div") -> None:
        self.id, self.template, self.model, self.tag = id, template, model, tag
        self.children: list[Part] = []
        own = msgspec.msgpack.encode((id, template, model), enc_hook=self._adopt)
        self.digest = digest_of(own)
        """Of the part itself. Its children have their own."""
        self.key: bytes = blake2b(
            own + b"".join(c.key for c in self.children), digest_size=20
        ).digest()
        """Of all that its HTML depends on."""

    def _adopt(self, child: "Part") -> str:
        self.children.append(child)
        return child.id


@dataclass
class Layout:
    """`frame` is a digest of what the page shows around its parts."""

    frame: int
    parts: dict[str, Part]
    digests: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.digests = {part.id: part.digest for part in _all(self.parts.values())}

    @property
    def check(self) -> int:
        """A page adds up its own digests. If it differs, it asks for the whole screen."""
        return self.frame + sum(self.digests.values())

    def changed_since(self, digests: dict[str, int]) -> Iterator[Part]:
        return _changed(self.parts.values(), digests)


def digest_of(content: bytes) -> int:
    """Short enough that a script can add thousands of them exactly."""
    return int.from_bytes(blake2b(content, digest_size=5).digest())


@cached(sized(CACHE_MEGABYTES), lambda part, version: (part.key, version), Lock())
def render(part: Part, version: str) -> SafeString:
    context = {"it": part.model, "book": rulebook(version), "version": version}
    return format_html(
        '<{tag} id="{id}" class="part" data-digest="{digest}">{inside}</{tag}>',
        tag=part.tag,
        id=part.id,
        digest=part.digest,
        inside=SafeString(_INDENTS.sub("\n", render_to_string(part.template, context))),
    )


def _all(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from _all(part.children)


def _changed(parts: Iterable[Part], digests: dict[str, int]) -> Iterator[Part]:
    for part in parts:
        if digests.get(part.id) == part.digest:
            yield from _changed(part.children, digests)
        else:
            yield part
