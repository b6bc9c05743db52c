"""The pages that show whether one author wrote a text, and how good such answers are."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from srstylo.arrays import Floats
from srstylo.evaluation.verification import VerificationEvaluation
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import COLOURS, GREY, INK, Plot, percent_axis
from srstylo.tables import Ours, Table, Verbatim, said
from srstylo.verification.findings import DIFFERENT, SAME, UNDECIDED, Finding
from srstylo.verification.ratios import Distributions
from srstylo.verification.results import Verification, rounded, shown_ratio

_MOST_EXPLAINED = 20
_BARS = 36
_SAME, _DIFFERENT = COLOURS[0], COLOURS[2]


@layout.register
def _page(result: Verification) -> Report:
    findings, notes = result.results, []
    if len(findings) > _MOST_EXPLAINED:
        notes.append(f"evidence is shown for the first {_MOST_EXPLAINED} texts only.")
    sections = [
        Section("", shown=result.tables()),
        *map(_section, findings[:_MOST_EXPLAINED]),
        _material(result),
    ]
    summary = "Each text is compared with one author's known texts and with other writers'."
    return Report("Did this author write it?", sections, summary, _highlights(result), notes)


def _highlights(result: Verification) -> list[Highlight]:
    first, *rest = findings = result.results
    highlights = (
        [Highlight(Verbatim(result.author), "the author in question")] if result.author else []
    )
    if rest:
        for verdict in (SAME, DIFFERENT, UNDECIDED):
            count = sum(one.verdict == verdict for one in findings)
            highlights.append(Highlight(Ours(f"{count:,} of {len(findings):,}"), verdict))
        return highlights
    highlights.append(Highlight(Ours(first.verdict), "the answer"))
    if first.ratio:
        highlights.append(Highlight(shown_ratio(first.ratio), "likelihood ratio"))
    return highlights


def _section(finding: Finding) -> Section:
    notes = [f"undecided, as {finding.reason}"] if finding.reason else []
    if not (finding.ratio and finding.distributions and finding.score is not None):
        return Section(Verbatim(finding.id), said(notes))
    times = rounded(finding.ratio)
    notes.append(
        f"the score is {times} times as likely if the author wrote the text as if another did"
        if finding.ratio >= 1
        else f"the score is {times} times as likely if another wrote the text as if the author did"
    )
    plot = Plot(
        "The text's score among those of the trials",
        partial(_among_trials, finding.distributions, finding.score),
        "In each trial, a text of about this length is scored against one writer's known text. "
        "The ratio is lower than the plot suggests if the background is small or unlike the texts.",
        height=2.8,
    )
    return Section(Verbatim(finding.id), said(notes), [plot])


def _material(result: Verification) -> Section:
    notes = [
        f"the known text has {result.known_characters:,} characters",
        f"the background has {result.background_writers:,} writers",
    ]
    if result.remoteness is not None:
        notes.append(
            f"the known text is {result.remoteness:.1f} times as far from the background as a "
            "middling writer of it, and over 2 suggests another genre or period"
        )
    rows = [[text.id, text.characters] for text in result.known_texts]
    known = Table("The known texts", ["Text", "Characters"], rows)
    return Section("What was compared", said(notes), collapsed=[known])


def _among_trials(distributions: Distributions, score: float, figure: Figure) -> None:
    edges = np.histogram_bin_edges([*np.concatenate(distributions), score], _BARS)
    axes = _histograms(figure, *distributions, edges)
    axes.axvline(score, color=INK, lw=2, label="this text")
    axes.set(xlabel="score")
    figure.legend(loc="outside right upper")


def _histograms(figure: Figure, same: Floats, different: Floats, edges: Floats) -> Axes:
    axes = figure.subplots()
    for values, name, ink in [(same, SAME, _SAME), (different, DIFFERENT, _DIFFERENT)]:
        shares = np.histogram(values, edges)[0] / len(values)
        axes.stairs(shares, edges, fill=True, color=ink, alpha=0.55, label=name)
    axes.set(ylabel="share of the trials")
    percent_axis(axes)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return axes


@layout.register
def _evaluation_page(result: VerificationEvaluation) -> Report:
    highlights = [
        Highlight(f"{result.auc:.3f}", "AUC"),
        Highlight(f"{result.equal_error_rate:.1%}", "Equal error rate"),
        Highlight(f"{result.cllr:.2f}", "Cllr"),
    ]
    plot = Plot(
        "The ratios of both kinds of trial",
        partial(_ratios, result.log10_lrs(True), result.log10_lrs(False)),
        "Between the dashed lines, the verdict is undecided.",
    )
    summary = "Each author in turn is the one in question, and is asked about the test texts."
    sections = [Section("", shown=[plot, *result.tables()])]
    return Report("How good is verification?", sections, summary, highlights)


def _ratios(same: Floats, different: Floats, figure: Figure) -> None:
    reach = np.ceil(max(np.abs([*same, *different]).max(), 1.5))
    axes = _histograms(figure, same, different, np.arange(-8 * reach, 8 * reach + 1) / 8)
    for limit in (-1, 1):
        axes.axvline(limit, color=GREY, linestyle="--", lw=1)
    axes.set(xlabel="log10 of the likelihood ratio")
    figure.legend(loc="outside right upper")
