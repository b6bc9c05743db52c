"""The corpus that a job has made: its name, and its place among the user's corpora."""

from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from srstylo.messages import listed, plural, tr
from srstylo.ui.history import keyed
from srstylo.ui.runs import Run
from srstylo.ui.storage import digest, digests
from srstylo.ui.stored_corpus import StoredCorpus, open_corpus
from srstylo.ui.uploads import names_in
from srstylo.ui.workspace import Workspace

_SOURCE_LETTERS = 24  # so that what follows fits in a name


def written_by(run: Run) -> Path:
    return run.files / str(run.output)


def corpus_of(run: Run, workspace: Workspace) -> StoredCorpus | None:
    """The corpus that came of a run, even if it is deleted."""
    corpora = workspace.corpora
    if "corpus_id" in run.kept:
        return corpora.by_id(run.kept["corpus_id"])
    if not written_by(run).exists():
        return None
    # Version 0.2.0 kept only the name, which another corpus may have taken. So the texts decide.
    own = set(keyed(open_corpus(written_by(run))))

    def fit(corpus: StoredCorpus) -> tuple[float, bool]:
        first = corpus.changes[0]
        is_near = len(own) / 2 <= corpus.counts.get("texts", len(own)) <= 2 * len(own)
        is_named = first.name == run.kept.get("corpus")
        if first.kind != "found" or corpus.copy_of is not None or not (is_near or is_named):
            return 0, False
        keys = set(corpus.state([first]).texts)
        shared = len(own & keys) / (min(len(own), len(keys) or 1) if is_named else len(own | keys))
        return shared, is_named

    best = max(corpora.all(), key=fit, default=None)
    run.kept["corpus_id"] = best.id if best and fit(best)[0] >= 0.8 else ""
    run.save()
    return corpora.by_id(run.kept["corpus_id"])


def keep_corpus(run: Run, workspace: Workspace) -> StoredCorpus:
    """Put what a run wrote among the corpora, under a name that says what it is."""
    corpora, written = workspace.corpora, written_by(run)
    if written.is_dir():
        corpus = corpora.holding("ELTeC-srp", open_corpus(written))
    elif run.job == "build":
        corpus = corpora.adopt(workspace.locale.text(_build_name(run)), written, is_built=True)
    else:
        corpus = corpora.adopt(workspace.locale.text(_selection_name(run)), written)
    run.kept["corpus_id"] = corpus.id
    return corpus


def keep_build(run: Run, earlier: Run | None, workspace: Workspace) -> None:
    """Building the same pages again, or more of them, is a step in the same corpus's history."""
    corpus = earlier and corpus_of(earlier, workspace)
    if earlier and corpus and _is_repeat(run, earlier):
        run.kept["corpus_id"] = corpus.id
    elif earlier and corpus and _can_replace(run, earlier, corpus, workspace):
        workspace.corpora.restore(corpus.id)
        workspace.corpora.rebuild(corpus.id, written_by(run), written_by(earlier))
        run.kept |= {"corpus_id": corpus.id, "is_rebuilt": True}
    else:
        keep_corpus(run, workspace)


def _can_replace(run: Run, earlier: Run, corpus: StoredCorpus, workspace: Workspace) -> bool:
    """A build that lacks pages or names which the corpus has by now becomes a corpus by itself."""
    runs = [*workspace.runs.latest(), *workspace.runs.latest(deleted=True)]
    builds = (it for it in runs if it.kept.get("corpus_id") == corpus.id)
    standing = next((it for it in builds if digest(written_by(it)) == corpus.build), earlier)
    has_names = [(it.inputs / "aliases").exists() for it in (standing, run)]
    return has_names[0] <= has_names[1] and digests(_pages(standing)) <= digests(_pages(run))


def _is_repeat(run: Run, earlier: Run) -> bool:
    """As for a report in another script. That must not take a corpus back to an older build."""
    entered = [{name: it for name, it in one.entries.items() if any(it)} for one in (run, earlier)]
    return entered[0] == entered[1]


def _pages(run: Run) -> Path:
    return run.inputs / "sources"


def _build_name(run: Run) -> str:
    articles = open_corpus(written_by(run))
    sites = Counter(urlsplit(str(it.fields.get("url") or "")).hostname for it in articles)
    names = [site.removeprefix("www.") for site, _ in sites.most_common() if site]
    source = listed([it[:_SOURCE_LETTERS] for it in names or names_in(_pages(run))], 1)
    years = sorted({str(it.fields["date"])[:4] for it in articles if it.fields.get("date")})
    period = "–".join(dict.fromkeys(years[:1] + years[-1:]))
    return tr("{source} – articles {period}", source=source, period=period)


def _selection_name(run: Run) -> str:
    articles = open_corpus(written_by(run))
    sections = {str(it.fields.get("section") or "") for it in articles}
    details = [*(sections if len(sections) == 1 else []), *run.entries.get("size", [])]
    return plural(
        "{source} – selection of {n:,} writer {details}",
        "{source} – selection of {n:,} writers {details}",
        len(set(articles.authors)),
        source=run.texts_of("corpus").stem.partition(" – ")[0][:_SOURCE_LETTERS],
        details=" ".join(filter(None, details)),
    )
