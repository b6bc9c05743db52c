"""Making well-formed the XML that is a scanner's text pasted between tags.

lxml's own recovery drops whatever it cannot parse. Here all that is not markup becomes text.
"""

import re
from html import unescape
from html.entities import html5

_NAME = r"[A-Za-z_][A-Za-z\d_.:-]*+"
_ATTRIBUTE = re.compile(rf"""\s+({_NAME})\s*=\s*(?:"([^"\n]*)"|'([^'\n]*)'|([\w.\#-]+))""")
_MARKUP = re.compile(
    rf"""( <!--(?:(?!--).)*+--> | <!\[CDATA\[(?:(?!<!\[|\]\]>).)*+\]\]> | <\?[a-z][^<>]*\?>
         | <!DOCTYPE[^\[>]*+(?:\[[^\]]*+\]\s*)?> )
       | <(?P<closes>/?)(?P<name>{_NAME})(?P<attributes>(?:{_ATTRIBUTE.pattern})*+)
         \s*(?P<empty>/?)>""",
    re.DOTALL | re.VERBOSE,
)
_REFERENCE = re.compile(r"&(?:(#\d{1,7}|#x[\da-fA-F]{1,6}|\w+);)?")
_FORBIDDEN = re.compile("[\0-\x08\x0e-\x1f\ufffe\uffff]")
# Without a partner these are still tags. Anything else in angle brackets is then the text's own.
_CONTAINERS = re.compile(r"TEI(?:\.2)?|teiCorpus|text|body|div\d?")
_KNOWN = re.compile(
    r"[plcg]b|[pl]|br|lg|ab|hi|head|note|item|list|byline|signed|fw|figure|graphic|gap|milestone"
)


def well_formed(xml: str) -> str:
    """The XML with its stray `&` and `<` escaped and its tags paired, line for line.

    A file whose root is never closed has been cut short, and stays ill-formed.
    """
    xml = _FORBIDDEN.sub("", re.sub("[\v\f]", " ", xml))
    declared = {"amp", "lt", "gt", "quot", "apos", *re.findall(r"<!ENTITY\s+(\w+)", xml)}
    pieces: list[str] = []
    opened: list[tuple[str, int, str]] = []  # the name, its place among the pieces, and the tag
    end = 0
    for found in _MARKUP.finditer(xml):
        pieces.append(_escaped(xml[end : found.start()], declared))
        end, name = found.end(), found["name"]
        if not name:
            pieces.append(found[0])
        elif not found["closes"]:
            if not found["empty"]:
                opened.append((name, len(pieces), found[0]))
            pieces.append(_start_tag(found, declared))
        elif any(name == it[0] for it in reversed(opened)):
            while (inner := opened.pop())[0] != name:
                _settle_unclosed(*inner, pieces, declared)
            pieces.append(found[0])
        elif not (_KNOWN.fullmatch(name) or _CONTAINERS.fullmatch(name)):
            pieces.append(_escaped(found[0], declared))
    return "".join(pieces) + _escaped(xml[end:], declared)


def _settle_unclosed(name: str, at: int, tag: str, pieces: list[str], declared: set[str]) -> None:
    if _CONTAINERS.fullmatch(name):
        pieces.append(f"</{name}>")
    elif _KNOWN.fullmatch(name):
        # Left open, a note or a heading would take the text after it out of the body.
        pieces[at] = f"{pieces[at][:-1]}/>"
    else:
        pieces[at] = _escaped(tag, declared)


def _start_tag(found: re.Match[str], declared: set[str]) -> str:
    values = {name: "".join(forms) for name, *forms in _ATTRIBUTE.findall(found["attributes"])}
    attributes = "".join(
        ' {}="{}"'.format(name, _escaped(value, declared).replace('"', "&quot;"))
        for name, value in values.items()
    )
    line_ends = "\n" * found[0].count("\n")
    return f"<{found['name']}{attributes}{line_ends}{found['empty']}>"


def _escaped(text: str, declared: set[str]) -> str:
    def reference(found: re.Match[str]) -> str:
        name = found[1] or ""
        if name in declared:
            return found[0]
        if name.startswith("#") or f"{name};" in html5:
            return _FORBIDDEN.sub("", unescape(found[0])).replace("&", "&amp;").replace("\f", " ")
        return f"&amp;{found[0][1:]}"

    return _REFERENCE.sub(reference, text).replace("<", "&lt;").replace(">", "&gt;")
