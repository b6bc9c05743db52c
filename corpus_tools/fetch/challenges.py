"""Replies that come with status 200 and are no page: empty ones, and tests for robots."""

import re

from corpus_tools.extract.markup import decode_page, parse
from srstylo.messages import tr
from srstylo.text.wording import plain

_LARGEST = 200_000  # bytes
_MOST_TAGS = 1000
_MOST_TEXT = 700  # characters; a real page has more in its menus alone
_CHALLENGE = re.compile(
    r"just a moment|one moment, please|attention required|access denied|request unsuccessful"
    r"|checking (?:your browser|if the site)|being verified|bot verification|security check"
    r"|(?:are|re) (?:a )?(?:human|not a (?:ro)?bot)|are you a robot|captcha|ddos.(?:guard|protec)"
    r"|(?:enable|turn on) (?:javascript|js|cookies)|javascript is (?:required|disabled)"
    r"|niste robot|prover\w+ (?:vas\w* )?(?:pregledac|pretrazivac|da li ste)"
    r"|(?:omogucite|ukljucite) javascript"
)


def why_no_page(content: bytes, content_type: str | None = None) -> str:
    """What a reply is instead of a page, or "" if it is one."""
    if len(content) > _LARGEST or content.count(b"<") > _MOST_TAGS:
        return ""
    tree = parse(decode_page(content, content_type))
    has_script = bool(tree.css_first("script, iframe, meta[http-equiv=refresh i]"))
    tree.strip_tags(["script", "style", "noscript"])
    text = " ".join(tree.root.text(separator=" ").split())
    is_blank = not (tree.body and tree.body.text().strip()) and not tree.css_first("frame")
    if len(text) < _MOST_TEXT and not tree.css_first("article") and _CHALLENGE.search(plain(text)):
        return tr("the site sent a test for robots in place of the page")
    if is_blank:
        return tr("the page has only a script") if has_script else tr("the reply was empty")
    return ""
