import json

import pytest

import srstylo
from corpus_tools import export, select, split, stats
from srstylo import SrstyloError, read_corpus
from srstylo.progress import progress_hook

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

JOBS = {
    "stats": lambda corpus, folder: stats(corpus),
    "select": lambda corpus, folder: select(corpus, size="2kB"),
    "split": lambda corpus, folder: split(corpus),
    "export": lambda corpus, folder: export(corpus, output=folder / "out.csv"),
}


@pytest.fixture
def paths(column, tmp_path):
    for author in "AB":
        records = (
            {"id": it.id, "author": author, "text": it.text, **it.fields}
            for work in "xy"
            for it in column(author, 2, work=work)
        )
        (tmp_path / f"{author}.jsonl").write_text("\n".join(map(json.dumps, records)))
    return [tmp_path / "A.jsonl", tmp_path / "B.jsonl"]


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_several_paths_are_one_corpus(paths, tmp_path, job):
    corpus = read_corpus(*paths)
    read, given = job(paths, tmp_path), job(iter(corpus), tmp_path)
    assert (read.signature, read.contents()) == (given.signature, given.contents())


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_front_end_can_cancel(paths, tmp_path, job):
    def cancel(items, label, total):
        raise InterruptedError

    with progress_hook(cancel), pytest.raises(InterruptedError):
        job(paths, tmp_path)
    assert sorted(tmp_path.iterdir()) == paths


@pytest.mark.parametrize("given", [list, iter])
def test_none_of_several_inputs_is_overwritten(paths, tmp_path, given):
    export(paths[1], output=(table := tmp_path / "B.csv"))
    with pytest.raises(SrstyloError, match="overwrite an input"):
        select(given(paths), paths[1], size="2kB")
    with pytest.raises(SrstyloError, match="overwrite an input"):
        export(given([paths[0], table]), output=table)


def test_the_same_texts_have_one_digest_in_every_signature(paths):
    digest = select(paths, size="2kB").signature.rpartition(":")[2]
    assert split(paths).signature.endswith(digest)
    assert digest in srstylo.evaluate(paths, method="profile", folds=2).signature


def test_a_column_cannot_be_named_for_documents_in_memory(paths):
    with pytest.raises(SrstyloError, match="author_column"):
        split(read_corpus(*paths), author_column="pisac")
