"""Where nj and dž are two letters."""

import re


def false_digraphs(word: str) -> tuple[int, ...]:
    """The offset of the second letter of each false pair in a lower-case Latin word."""
    found = re.match("nad(?=ž[ei])|in(?=jek)|kon(?=ju[gn]k?[ac])|tan(?=jug)|od(?=ž[ai]v)", word)
    return (found.end(),) if found else ()
