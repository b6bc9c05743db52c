"""From lines to blocks: paragraphs, headings, credits, and what is none of these."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from corpus_tools.issues.credits import (
    LONGEST,
    credit_in,
    is_correspondents_line,
    labelled_byline,
    tails,
    writer_in,
)
from corpus_tools.issues.lines import Kind, Line
from corpus_tools.issues.vocabulary import Vocabulary
from srstylo.text.marks import CLOSING_QUOTES, DASHES, DIVIDING_HYPHENS, OPENING_QUOTES
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import phrases, plain

ASIDES = (Kind.CAPTION, Kind.PAGE_HEAD, Kind.RUBBLE, Kind.LISTING, Kind.JUMP)

_WIDEST_COLUMN = 130  # characters. A longer line is a whole paragraph.
_LONGEST_HEADING = 160
_CLOSED = re.compile(rf"[.!?…][{CLOSING_QUOTES}”)\]*]*[ _|·•~{DASHES}-]*$")
_ENDS_SURELY = re.compile(rf"[^\W\d]{{4}}[{CLOSING_QUOTES}]?\.[{CLOSING_QUOTES}]?$")
_OPENERS = f" _|·•*~:.,([{OPENING_QUOTES}"
_CAPITAL = "[A-ZČĆŠŽĐ]"
_PLACE = rf"{_CAPITAL}[^\W\d]+(?:[ /,-]+{_CAPITAL}[^\W\d]+){{0,3}}"
_DATELINE = re.compile(
    rf"\W?(?P<place>{_PLACE})(?P<more>,? \d\d?\. ?\w+\.?(?: \d{{4}}\.?)?)?(?P<agency> ?\([^()]+\))?"
    rf"(?: [{DASHES}-] ?|\.?[{DASHES}-] )(?:\W?[\dA-ZČĆŠŽĐl]|$)"
)
_PICTURE = re.compile(
    r"\W*(?:FOTO(?:GRAF\w+ ?[:;]|\b)|(?:Foto\w*|Snimi\w+|Karikatura|Ilustracija|Crtež) ?[:;])"
)
_JUMP = re.compile(
    r"\W*(?:(?:nastavak|nastavlja se|opsirnije|vise) (?:sa|s|na) .{0,12}str.{0,12}"
    r"|str(?:an[ae]|\.) ?\d\d?(?:\W+\d\d?)?)\W*"
)
_GLUED = re.compile(r"(?:^|[.!?“”\"] )((?:[^\W\d]\. ?)+[^\W\d]\.|\([^()]{2,20}\))(?=[^\W\d]{2})")
_HOUR = re.compile(r"(?<![\d:.,])[012]?\d[.,:][0-5]\d\.? (?=[^\W\d])")


@dataclass
class Block:
    """`credit` is the name in a byline or signature. Text is in blocks of whole sentences."""

    kind: Kind
    lines: list[Line]
    credit: str = ""
    width: float = 0  # of its column, in characters, if it has lines enough to tell
    opens_paragraph: bool = True

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def gap(self) -> int:
        return self.lines[0].gap


def is_closed(text: str) -> bool:
    return bool(_CLOSED.search(text[-12:]))


def runs_on(text: str) -> bool:
    """Whether it begins inside a sentence. Scanners read `lj` as `Ij`, and `Iako` as `lako`."""
    start = text[:20].lstrip(_OPENERS)
    return (start[:1].islower() and not start.startswith("lako ")) or start.startswith("Ij")


def is_stray(above: Block, block: Block) -> bool:
    """Whether a column begins inside a sentence, though the one above it has surely ended."""
    has_ended = above.kind is Kind.CREDIT or _ENDS_SURELY.search(above.text[-12:])
    return bool(has_ended and block.gap and len(block.lines) > 1 and runs_on(block.text))


def is_divided(text: str) -> bool:
    return bool(re.search(rf"[^\W\d][{DIVIDING_HYPHENS}][ ._·|]*$", text[-8:]))


def dateline_in(text: str) -> re.Match[str] | None:
    """`Beograd - ` or `NIŠ, 5. marta (Tanjug) – `, as a report opens."""
    return _DATELINE.match(to_latin(text[:80]))


def is_sure_dateline(text: str) -> bool:
    """Not `Partizan - Zvezda`, nor `Prvo - Nemačka`."""
    found = dateline_in(text)
    if not found:
        return False
    return bool(found["more"] or found["agency"]) or plain(found["place"]) in phrases("places.txt")


def is_listing(text: str) -> bool:
    """Programmes, results and addresses have few words in lower case."""
    tokens = text.split()
    small = sum(it.islower() and it.strip(f".,;:{CLOSING_QUOTES}").isalpha() for it in tokens)
    return (len(tokens) > 8 and small < 0.35 * len(tokens)) or is_programme(text)


def is_programme(text: str) -> bool:
    """`19.30 Dnevnik`, again and again."""
    hours = sum(text[it.end()].isupper() for it in _HOUR.finditer(text))
    return hours > text.count(" ") / 12 and (hours > 2 or bool(_HOUR.match(text)))


def blocks_of(lines: list[Line], vocabulary: Vocabulary) -> list[Block]:
    lengths = sorted(len(line.text) for line in lines)
    is_wrapped = 2 * sum(n for n in lengths if n > _WIDEST_COLUMN) < sum(lengths)
    blocks: list[Block] = []
    for run, following in _runs(list(_marked(list(_unglued(lines, vocabulary))))):
        if run[0].kind is not Kind.TEXT:
            blocks += _marked_blocks(run)
            continue
        sizes = [len(line.text) for line in run[:-1]]
        width = sorted(sizes)[2 * len(sizes) // 3] if is_wrapped and len(sizes) > 1 else 0
        for sentences, credit in _signed_parts(run, following, width, is_wrapped, vocabulary):
            for part in _at_sentence_ends(sentences, is_wrapped):
                blocks += _with_headings(part, width, blocks[-1] if blocks else None, vocabulary)
            blocks += [credit] if credit else []
    return list(_with_labels_joined(blocks))


def _unglued(lines: list[Line], vocabulary: Vocabulary) -> Iterator[Line]:
    """A scanner may glue the first line of a page to the signature that ends the page before."""
    for line in lines:
        glued = _GLUED.search(line.text)
        rest = line.text[glued.end() :] if glued else ""
        is_name = glued and glued[0][-1] == "." and not vocabulary.is_common(rest.split()[0])
        if glued and credit_in(glued[1]) and not is_name:  # J.B.Tito
            yield line._replace(text=line.text[: glued.end()])
            line = line._replace(text=rest, gap=1, is_divided=False)
        yield line


def _marked(lines: list[Line]) -> Iterator[Line]:
    """Lines that say by themselves what they are."""
    for above, line in zip([None, *lines], lines, strict=False):
        text, kind = line.text, line.kind
        is_fresh = not above or line.gap or not above.text[-1].islower() or ":" in text[:14]
        if kind in (Kind.TEXT, Kind.HEADING) and len(text) < 2 * LONGEST and is_fresh:
            if _PICTURE.match(to_latin(text[:20])):
                kind = Kind.CAPTION
            elif len(text) < 40 and _JUMP.fullmatch(plain(text)):
                kind = Kind.JUMP
            elif labelled_byline(text) is not None:
                kind = Kind.CREDIT
        yield line if kind is line.kind else line._replace(kind=kind)


def _runs(lines: list[Line]) -> Iterator[tuple[list[Line], str]]:
    """Lines of one kind with no space between them, and the line that comes next."""
    start = 0
    for at in range(1, len(lines) + 1):
        if at == len(lines) or lines[at].gap or lines[at].kind is not lines[start].kind:
            yield lines[start:at], lines[at].text if at < len(lines) else ""
            start = at


def _marked_blocks(run: list[Line]) -> Iterator[Block]:
    block = Block(run[0].kind, run)
    if block.kind is Kind.CREDIT:
        name = labelled_byline(block.text)
        block.credit = block.text if name is None else name
    yield block


def _signed_parts(
    run: list[Line], following: str, width: float, is_wrapped: bool, vocabulary: Vocabulary
) -> Iterator[tuple[list[Line], Block | None]]:
    """The lines up to each signature, and that signature."""
    part: list[Line] = []
    for at, line in enumerate(run):
        part.append(line)
        is_last = at + 1 == len(run)
        below = following if is_last else run[at + 1].text
        if not is_last and runs_on(below):
            continue
        # A name at the end of a full line may be the start of a sentence.
        is_full = is_wrapped and not is_last and _room(line, below, width) < 0
        is_full = is_full and not vocabulary.starts_a_sentence(below)
        goes_on = (is_full and not line.text.endswith(")")) or bool(
            re.match(r"(?i:je|su|је|су) |\(", below) and line.text[-1].islower()
        )
        if found := _signature(part, is_wrapped, is_run_in=not goes_on):
            yield found
            part = []
    if part:
        yield part, None


def _signature(
    part: list[Line], is_wrapped: bool, is_run_in: bool
) -> tuple[list[Line], Block] | None:
    """It has a line to itself or follows the last sentence, and may be broken over two lines."""
    *above, line = part
    if (not above or is_closed(above[-1].text) or not is_wrapped) and (
        credit := credit_in(line.text)
    ):
        is_half = bool(above) and is_wrapped and re.search(r"(?<!\w)\w\.$", above[-1].text)
        if not is_half:
            return above, Block(Kind.CREDIT, [line], credit)
    for count in (2, 1) if is_wrapped and above else (1,):
        first, text = part[-count], " ".join(it.text for it in part[-count:])
        for start in tails(text) if is_run_in or credit_in(line.text) else ():
            if start < len(first.text) and (credit := credit_in(text[start:])):
                kept = first._replace(text=text[:start].rstrip())
                signature = line._replace(text=text[start:], gap=0, is_divided=False)
                return [*part[:-count], kept], Block(Kind.CREDIT, [signature], credit)
    return None


def _room(line: Line, below: str, width: float) -> float:
    """What would be left of a line if the first word below were moved up."""
    return width - len(line.text) - 1 - len(below.partition(" ")[0])


def _at_sentence_ends(lines: list[Line], is_wrapped: bool) -> Iterator[list[Line]]:
    start = 0
    for at in range(1, len(lines) + 1):
        above = lines[at - 1].text
        is_whole = not is_wrapped or len(above) > _WIDEST_COLUMN
        if at == len(lines) or (
            (is_whole or is_closed(above) or (is_sure_dateline(lines[at].text) and at - start < 6))
            and not (runs_on(lines[at].text) and (is_wrapped or is_divided(above)))
        ):
            yield lines[start:at]
            start = at


def _with_headings(
    lines: list[Line], width: float, before: Block | None, vocabulary: Vocabulary
) -> Iterator[Block]:
    """Some sentences, and the headings that stand right above them."""
    is_fresh = not before or before.kind is not Kind.TEXT or bool(lines[0].gap)
    # Below one heading, another needs more to show for it.
    is_due = is_fresh and not (before and before.kind is Kind.HEADING)
    while count := _heading_lines(lines, width, is_due, vocabulary):
        yield _heading(lines[:count])
        lines, is_fresh, is_due = lines[count:], True, False
    block = Block(Kind.TEXT, lines, width=width)
    text = block.text
    if 2 * sum(map(str.isalpha, text)) < len(text) - text.count(" ") or len(text) < 3:
        block.kind = Kind.LISTING if sum(map(str.isdigit, text)) > 3 else Kind.RUBBLE
    elif is_programme(text):
        block.kind = Kind.LISTING
    elif _is_heading(text) and len(lines) < 7:
        block = _heading(lines)
    elif is_listing(text):
        block.kind = Kind.LISTING
    if before and width and not is_fresh and text[0] not in f"{DASHES}-":
        block.opens_paragraph = _room(before.lines[-1], text, width) > 0
    yield block


def _heading(lines: list[Line]) -> Block:
    block = Block(Kind.HEADING, lines)
    if credit := credit_in(block.text):
        return Block(Kind.CREDIT, lines, credit)
    return Block(Kind.CREDIT, lines) if is_correspondents_line(block.text) else block


def _is_heading(text: str) -> bool:
    is_open = text[-1] in ",;:" or is_divided(text) or runs_on(text) or text[0] in f"{DASHES}-"
    has_sentence = re.search(r"[^\W\d]{4}\. ", text) or (is_closed(text) and "." in text[-4:])
    return (
        len(text) <= _LONGEST_HEADING
        and not is_open
        and not has_sentence
        and (not is_closed(text) or text.isupper())
        and not is_sure_dateline(text)
    )


def _heading_lines(lines: list[Line], width: float, is_due: bool, vocabulary: Vocabulary) -> int:
    """With no space below it, a heading shows by ending early, before the start of a sentence."""
    for count in range(1, min(len(lines), 5)):
        last, below = lines[count - 1], lines[count].text
        text = " ".join(line.text for line in lines[:count])
        if runs_on(below) or not below.lstrip(f"{_OPENERS}{DASHES}-")[:1].isalnum():
            continue
        if not _is_heading(text) or (re.search(r" [^\W\d]{1,2}$", text) and not text.isupper()):
            continue
        room = _room(last, below, width) if width else 0
        is_last = count + 1 == len(lines) and lines[0].gap + is_due > 0
        if is_correspondents_line(below) or (
            (is_last or room > 3) and writer_in(credit_in(below) or "")
        ):
            return count
        signs = [
            is_due,
            room > 3,
            room > 12,
            vocabulary.starts_a_sentence(below),
            text.isupper() and " " in text and not below.isupper(),
            bool(dateline_in(below) or credit_in(text)) and room > 0,
        ]
        if sum(signs) >= 2 + (width < 45 and not signs[3] and not signs[4]):
            return count
    return 0


def _with_labels_joined(blocks: list[Block]) -> Iterator[Block]:
    """`Piše:` or `Foto:` may have its name on the line below."""
    skipped = None
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        is_label = block.kind is Kind.CREDIT and not block.credit
        if block.kind is Kind.CAPTION and block.text[-1] in ":;" and after and after.credit:
            skipped = after
            yield Block(Kind.CAPTION, block.lines + after.lines)
        elif is_label and after and after.credit and after.lines[0].kind is not Kind.CREDIT:
            skipped = after
            lines = [line._replace(kind=Kind.CREDIT) for line in block.lines + after.lines]
            yield Block(Kind.CREDIT, lines, after.credit)
        elif block is not skipped:
            yield block
