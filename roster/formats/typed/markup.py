"""What chats and forums put around the words of a line."""

import html
import re
from dataclasses import dataclass

_STAMP = re.compile(
    r"<\w{4,30}> |\[?\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?:\d\d[^\]-]{0,8}[\]-] ?[^:]{1,40}:"
)
_TAG = re.compile(
    r"\[/?(?:[biu*]|code|quote|spoiler|list|size|color|center|font|url|h\d)(?:=[^\]]{0,200})?\]"
    r"|</?(?:[biup]|br|li|ul|ol|strong|em|h\d) ?/?>|(?<!\w):[a-z_]{2,30}:(?!\w)|```\w*"
    r"|<[!@#][^<>]{1,60}>",
    re.IGNORECASE,
)
_STRUCK = re.compile(r"~~[^~]{1,200}~~|\[s\].{1,200}?\[/s\]", re.IGNORECASE)
_EMPHASIS = re.compile(
    r"[`~]|'{2,3}|(?<!\d)\*+(?!\d)|\*{2,}|(?<![^\W_])_+|_+(?![^\W_])|\|\||\\(?=\W)"
)
_ITALIC = re.compile(r"(?<!\w)\*(\S[^*]{0,200})(?<!\s)\*(?!\w)")
_LEAD = re.compile(r"""(?:[^\w"“„'‘«(\[]|\d{1,2}[.)](?!\d)|[a-h][.)]\s)*+""")
_BULLET = re.compile(r"[-–—•·◦○▪‣.>]|[*+]\s|\d")
_INNER_BULLETS = "◦○▪‣└↳"


@dataclass
class Line:
    """`depth` is greater for a line that is set under another."""

    number: int
    text: str
    depth: int
    is_item: bool
    struck: list[str]
    value: str = ""
    """What follows a label such as “Squad:”, just as it was typed."""


def unmarked(number: int, raw: str, value: str = "") -> Line:
    if stamp := _STAMP.match(raw):
        raw = raw[stamp.end() :].lstrip()
    raw = html.unescape(raw)
    struck = _STRUCK.findall(raw)
    raw = _TAG.sub("", _STRUCK.sub("", raw).replace("[*]", "• ").replace("<li>", "• "))
    raw = re.sub(r"^(?:> ?)+", "", raw)
    match = _LEAD.match(raw)
    lead = match[0] if match else ""
    is_framed = raw.rstrip().endswith(("+", "--", "=="))
    is_item = bool(_BULLET.search(lead)) and not is_framed
    depth = len(lead.expandtabs(4)) - len(lead.expandtabs(4).lstrip())
    if is_item:
        depth += len(_BULLET.findall(re.sub(r"\d+[.)]", ".", lead)))
        depth += any(mark in lead for mark in _INNER_BULLETS)
    text = _ITALIC.sub(r"\1", raw[len(lead) :].rstrip())
    text = _EMPHASIS.sub("", re.sub(r"(?<=\d)\*$", "", text))
    return Line(
        number,
        text.strip().rstrip("+=#- \t"),
        depth,
        is_item,
        struck,
        "" if is_framed and lead.strip() else value,
    )
