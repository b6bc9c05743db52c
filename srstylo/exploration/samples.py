"""The texts that are compared: whole documents, their slices, or many of them joined."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from srstylo.attribution.known import prepare
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Corpus, Document, Numbering, work_key
from srstylo.corpus.fields import field_key, field_values
from srstylo.corpus.sizes import parse_size
from srstylo.corpus.slices import slices
from srstylo.corpus.traits import script_name
from srstylo.corpus.works import find_works
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.messages import tr
from srstylo.names import shown_name
from srstylo.progress import track
from srstylo.text.diacritics import DiacriticLoss, fold

_LONGEST_TITLE = 32


@dataclass(frozen=True, slots=True)
class Sample:
    """Normalised text, with the document that it comes from.

    Samples with one `work` are parts of one book. `group` is what the sample is coloured by, and
    `part` numbers the slices of a document from 1. `script` is that of the document as written.
    """

    id: str
    text: str = field(repr=False)
    document: Document
    work: Hashable
    damage: DiacriticLoss = DiacriticLoss.NONE
    group: str | None = None
    part: int | None = None
    script: str | None = None

    @property
    def author(self) -> str | None:
        return self.document.author

    @property
    def title(self) -> str:
        """The document's own title without a subtitle, or else its `file_name`."""
        title = " ".join(str(self.document.fields.get("title") or "").split())
        return _shortened(title.partition(" : ")[0]) or self.file_name

    @property
    def file_name(self) -> str:
        """The document's id, without its extension, its author and any folder above that."""
        name = re.sub(r"\.[A-Za-z]{3,6}$", "", self.document.id)
        return re.sub(f"^(?:.*/)?{re.escape(self.author)}[/_]", "", name) if self.author else name

    def folded(self, folding: DiacriticLoss) -> str:
        return annotated(fold(self.text, folding), conllu_of(self.text)) if folding else self.text


def samples_of(
    documents: Iterable[Document], slice_size: int | str | None = None, as_written: bool = False
) -> list[Sample]:
    """A sample for each document or, with `slice_size`, for each of its slices.

    The text `as_written` doubles the memory, so a sample's document keeps it only on request.
    """
    size = None if slice_size is None else parse_size(slice_size)
    kept, texts = [], []
    for document in track(documents, tr("Reading")):
        kept.append(document if as_written else replace(document, text=""))
        texts.append((prepare(document), script_name(document)))
    ids, samples = Numbering(), list[Sample]()
    for document, (prepared, script) in zip(Corpus(kept), texts, strict=True):
        id, text = ids.unique(document.id), prepared.folded(DiacriticLoss.NONE)
        work = (document.author, key) if (key := work_key(document.work)) else id
        whole = Sample(id, text, document, work, prepared.damage, script=script)
        if size is None:
            samples.append(whole)
            continue
        pieces = enumerate(excerpts(whole.text, slices(whole.text, size)), 1)
        samples += (
            replace(whole, id=ids.unique(f"{id}:{part}"), text=text, part=part)
            for part, text in pieces
        )
    return samples


def with_evident_works(samples: Sequence[Sample]) -> list[Sample]:
    """The samples, with one `work` for an author's texts that are evidently parts of one book."""
    slices_of = defaultdict(list)
    for sample in samples:
        slices_of[id(sample.document), sample.work].append(sample)
    wholes = [own[0] for own in slices_of.values()]
    firsts = find_works(
        ["\n".join(one.text for one in own) for own in slices_of.values()],
        [one.author or (one.work,) for one in wholes],
        [one.work for one in wholes],
    )
    work_of = {one.work: wholes[first].work for one, first in zip(wholes, firsts, strict=True)}
    return [replace(one, work=work_of[one.work]) for one in samples]


def field_name(by: str) -> str:
    """The field as it was typed, but `author` for any of that one's names."""
    return shown_name("author" if field_key(by) == "author" else by)


def grouped(samples: Sequence[Sample], by: str) -> list[Sample]:
    """The samples with their value of a field for a group. Only authors may be missing from all."""
    documents = [sample.document for sample in samples]
    groups = [one.author for one in documents] if by == "author" else field_values(documents, by)
    return [replace(one, group=group) for one, group in zip(samples, groups, strict=True)]


def digest_of_samples(samples: Iterable[Sample]) -> str:
    """The digest of the texts with their groups, which by default are their authors."""
    digest = Digest()
    for sample in samples:
        digest.add(sample.text, sample.group, sample.document.work)
    return str(digest)


@dataclass(frozen=True)
class _Joined(Sample):
    """Its own `text` is empty, for the parts' texts would take twice the memory."""

    parts: Sequence[Sample] = field(default=(), repr=False)

    def folded(self, folding: DiacriticLoss) -> str:
        annotations = [conllu_of(part.text) for part in self.parts]
        text = fold("\n".join(part.text for part in self.parts), folding)
        return annotated(text, "\n".join(annotations) if all(annotations) else "")


def joined(name: str, samples: Sequence[Sample]) -> Sample:
    """Many samples as one to count, which has their author and their group if they share them."""
    authors, groups = {one.author for one in samples}, {one.group for one in samples}
    document = Document(name, "", authors.pop() if len(authors) == 1 else None, {"title": name})
    worst = max(sample.damage for sample in samples)
    group = groups.pop() if len(groups) == 1 else None
    return _Joined(name, "", document, name, worst, group, parts=samples)


def labels(samples: Sequence[Sample]) -> list[str]:
    """Short names for a figure, such as `Ranković: Gorski car`. No two are alike."""
    authors = surnames(sample.author for sample in samples if sample.author)
    titles = Counter((sample.author, sample.title, sample.part) for sample in samples)
    names, unique = [], Numbering(" #").unique
    for sample in samples:
        is_shared = titles[sample.author, sample.title, sample.part] > 1
        name = sample.file_name if is_shared else sample.title
        name = name if sample.part is None else f"{name} ({sample.part})"
        if sample.author and sample.author != sample.id:
            name = f"{authors[sample.author]}: {name}"
        names.append(unique(name))
    return names


def surnames(authors: Iterable[str]) -> dict[str, str]:
    """`Ranković` for `Ranković, Svetolik`, with an initial or in full where two would be alike."""
    short = {author: author for author in authors}
    for kept in (r"\1.", ""):
        tried = {author: re.sub(r"(, *\w).*", kept, author) for author in short}
        uses = Counter(tried.values())
        short |= {author: name for author, name in tried.items() if uses[name] == 1}
    return short


def _shortened(title: str) -> str:
    if len(title) <= _LONGEST_TITLE:
        return title
    return f"{title[:_LONGEST_TITLE].rsplit(' ', 1)[0].rstrip(':,')}…"
