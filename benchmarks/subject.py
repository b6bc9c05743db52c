"""Whether a shared subject passes for a shared author, in `verify` and in `attribute`.

A rival is another writer's text that is close in subject to a candidate's known texts. The
calibration was designed on the rivals of every second candidate, and without `reviews`.
"""

import warnings
from collections.abc import Iterator
from functools import cache

import numpy as np

import srstylo
from benchmarks.harness import DATA
from benchmarks.verification import Question, asked, by_author, questions, read
from srstylo import Document, Table
from srstylo.evaluation.verification_metrics import auc, cllr

TASKS = ["politika", "speeches", "news-en", "reviews", "novels-a", "novels-b"]
HALVES = {"design": slice(0, None, 2), "set aside": slice(1, None, 2)}
RIVALS = 5


@cache
def rivals(task: str) -> dict[str, list[Document]]:
    """Each candidate's rivals. Where the data has none, scikit-learn's TF-IDF finds them."""
    known = by_author(read(task, "train"))
    if (DATA / "tasks" / task / "same-subject.jsonl").exists():
        texts = read(task, "same-subject")
        return {name: [one for one in texts if one.fields["resembles"] == name] for name in known}
    from sklearn.feature_extraction.text import TfidfVectorizer

    others = read(task, "test") + read(task, "outsiders")
    words = TfidfVectorizer(sublinear_tf=True, max_df=0.1, token_pattern=r"\b(\w{4,6})")
    vectors = words.fit_transform([srstylo.normalize(one.text) for one in others])
    found = {}
    for name, own in known.items():
        subject = words.transform([srstylo.normalize(one.text) for one in own]).mean(axis=0)
        nearest = (others[at] for at in (-(vectors @ subject.T).A1).argsort())
        found[name] = [one for one in nearest if one.author != name][:RIVALS]
    return found


def against_rivals(task: str, half: slice) -> Iterator[Question]:
    """No rival's writer is in the background, which is the hard case."""
    chosen = sorted(rivals(task))[half]
    for known, own, _, background in questions(task):
        if (name := known[0].author) in chosen:
            unseen = {one.author for one in rivals(task)[name]}
            others = [one for one in background if one.author not in unseen]
            yield Question(known, own, rivals(task)[name], others)


def verification(tasks: list[str] = TASKS, halves: dict[str, slice] = HALVES) -> Table:
    rows = []
    for task in tasks:
        for name, half in halves.items():
            result = asked(against_rivals(task, half))
            same = (result.verdicts(is_same)["same author"] for is_same in (False, True))
            own, others = (
                np.array(
                    [one.finding.log10_lr or 0 for one in result.trials if one.is_same == kind]
                )
                for kind in (True, False)
            )
            rows.append([task, name, cllr(own, others), auc(own, others), *same])
    shares = ["Rivals called same", "Own called same"]
    columns = ["Task", "Candidates", "Cllr", "AUC", *shares]
    return Table("`verify` against rivals", columns, rows, dict.fromkeys(shares, ".1%"))


def attribution(tasks: list[str] = TASKS, halves: dict[str, slice] = HALVES) -> Table:
    """The rivals' writers are taken out of the candidates, so that every rival is an outsider."""
    rows = []
    for task in tasks:
        for name, half in halves.items():
            passed = []
            for candidate in sorted(rivals(task))[half]:
                texts = rivals(task)[candidate]
                unseen = {one.author for one in texts}
                known = [one for one in read(task, "train") if one.author not in unseen]
                verdicts = srstylo.attribute(known, texts).results
                passed += [one.author is not None and not one.weak for one in verdicts]
            rows.append([task, name, len(passed), float(np.mean(passed))])
    columns = ["Task", "Candidates", "Rivals", "Not weak"]
    return Table("`attribute` on rivals", columns, rows, {"Not weak": ".1%"})


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    yield verification()
    yield attribution()
