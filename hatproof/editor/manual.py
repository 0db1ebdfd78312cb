"""What the manual says of each rule."""

import re
from functools import cache

from ..base.resources import shipped

_PAGES = ("rules.md", "chance.md")


@cache
def sections() -> dict[str, str]:
    """In Markdown, under each word of a heading."""
    found: dict[str, str] = {}
    for page in _PAGES:
        text = (shipped("docs") / page).read_text(encoding="utf-8")
        text = re.sub(
            r"\[([^\[\]]*)\]\([\w./-]*(\.md|#)[\w#-]*\)", r"\1", text
        )  # its links lead nowhere here
        text = re.sub(r"^(```\w+) .*", r"\1", text, flags=re.M)
        for heading, body in re.findall(r"^##+ (.*)\n((?:(?!##+ ).*\n)*)", text, re.M):
            for word in re.findall(r"\w+", heading):
                found.setdefault(word, body.strip())
    return found
