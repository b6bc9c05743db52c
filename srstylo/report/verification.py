"""The pages that show whether one author wrote a text, and how good such answers are."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from srstylo.arrays import Floats
from srstylo.evaluation.verification import VerificationEvaluation
from srstylo.messages import as_sentences, plural, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import COLOURS, GREY, INK, Plot, percent_axis
from srstylo.tables import Table
from srstylo.verification.findings import DIFFERENT, SAME, UNDECIDED, Finding, shown_ratio
from srstylo.verification.results import Verification

_MOST_EXPLAINED = 20
_BARS = 36
_SAME, _DIFFERENT = COLOURS[0], COLOURS[2]


@layout.register
def _page(result: Verification) -> Report:
    findings, notes = result.results, []
    if len(findings) > _MOST_EXPLAINED:
        notes.append(
            tr(
                "evidence is shown for the first {most_explained} texts only.",
                most_explained=_MOST_EXPLAINED,
            )
        )
    sections = [
        Section("", shown=result.tables()),
        *map(_section, findings[:_MOST_EXPLAINED]),
        _material(result),
    ]
    title = tr("Did this author write it?")
    return Report(title, sections, result.summary, _highlights(result), notes)


def _highlights(result: Verification) -> list[Highlight]:
    first, *rest = findings = result.results
    highlights = [Highlight(result.author, tr("the author in question"))] if result.author else []
    if rest:
        for verdict in (SAME, DIFFERENT, UNDECIDED):
            count = sum(one.verdict == verdict for one in findings)
            highlights.append(
                Highlight(tr("{named:,} of {n:,}", named=count, n=len(findings)), verdict)
            )
        return highlights
    highlights.append(Highlight(first.verdict, tr("the answer")))
    if first.ratio and first.log10_lr_subject is not None:
        highlights.append(Highlight(shown_ratio(first.ratio), tr("by style, on the same subject")))
    return highlights


def _section(finding: Finding) -> Section:
    said = as_sentences([finding.sentence])
    if finding.own is None or finding.outsiders is None or finding.score is None:
        return Section(finding.id, said)
    plot = Plot(
        tr("The text's lead among those of the trials"),
        partial(_among_trials, finding.own, finding.outsiders, finding.score),
        tr(
            "In each trial, a text of about this length is scored against one writer's known "
            "text. Its lead is how far it stands above other writers' texts on as near a subject."
        ),
        height=2.8,
    )
    return Section(finding.id, said, [plot])


def _material(result: Verification) -> Section:
    notes = [
        plural(
            "the known text has {n:,} character",
            "the known text has {n:,} characters",
            result.known_characters,
        ),
        plural(
            "the background has {n:,} writer",
            "the background has {n:,} writers",
            result.background_writers,
        ),
    ]
    if (result.remoteness or 0) > 1:
        notes.append(
            tr(
                "the known text is {remoteness:.1f} times as far from the background as a "
                "middling writer of it, so the evidence is weakened in proportion",
                remoteness=result.remoteness,
            )
        )
    rows = [[text.id, text.characters] for text in result.known_texts]
    known = Table(tr("The known texts"), [tr("Text"), tr("Characters")], rows)
    return Section(tr("What was compared"), as_sentences(notes), collapsed=[known])


def _among_trials(own: Floats, outsiders: Floats, score: float, figure: Figure) -> None:
    edges = np.histogram_bin_edges([*own, *outsiders, score], _BARS)
    axes = _histograms(figure, own, outsiders, edges)
    axes.axvline(score, color=INK, lw=2, label=tr("this text"))
    axes.set(xlabel=tr("deviations above other writers on the subject"))
    figure.legend(loc="outside right upper")


def _histograms(figure: Figure, same: Floats, different: Floats, edges: Floats) -> Axes:
    axes = figure.subplots()
    for values, name, ink in [(same, SAME, _SAME), (different, DIFFERENT, _DIFFERENT)]:
        shares = np.histogram(values, edges)[0] / len(values)
        axes.stairs(shares, edges, fill=True, color=ink, alpha=0.55, label=name)
    axes.set(ylabel=tr("share of the trials"))
    percent_axis(axes)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return axes


@layout.register
def _evaluation_page(result: VerificationEvaluation) -> Report:
    highlights = [
        Highlight(tr("{auc:.3f}", auc=result.auc), "AUC"),
        Highlight(
            tr("{equal_error_rate:.1%}", equal_error_rate=result.equal_error_rate),
            tr("Equal error rate"),
        ),
        Highlight(tr("{cllr:.2f}", cllr=result.cllr), tr("Cllr")),
    ]
    plot = Plot(
        tr("The ratios of both kinds of trial"),
        partial(_ratios, result.log10_lrs(True), result.log10_lrs(False)),
        tr("Between the dashed lines, the verdict is undecided."),
    )
    how = tr("Each author in turn is the one in question, and is asked about the test texts.")
    sections = [Section("", how, shown=[plot, *result.tables()])]
    return Report(tr("How good is verification?"), sections, result.summary, highlights)


def _ratios(same: Floats, different: Floats, figure: Figure) -> None:
    reach = np.ceil(max(np.abs([*same, *different]).max(), 1.5))
    axes = _histograms(figure, same, different, np.arange(-8 * reach, 8 * reach + 1) / 8)
    for limit in (-1, 1):
        axes.axvline(limit, color=GREY, linestyle="--", lw=1)
    axes.set(xlabel=tr("log10 of the likelihood ratio"))
    figure.legend(loc="outside right upper")
