"""One style for every plot, and the kinds of plot that reports share."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import (
    FixedFormatter,
    Formatter,
    FuncFormatter,
    MaxNLocator,
    PercentFormatter,
)
from numpy.typing import ArrayLike

from srstylo.errors import printable
from srstylo.messages import Translatable, numeral, spelt, tr
from srstylo.report.locales import Locale
from srstylo.tables import is_number

INK, GREY, RULE = "#1c2430", "#667085", "#e3e7ed"
# Okabe and Ito's colours, which readers with any kind of colour vision tell apart.
COLOURS = ["#0072b2", "#e69f00", "#d55e00", "#56b4e9", "#009e73", "#cc79a7", "#332288", "#999933"]
MARKERS = "osD^vPX*"

# Matplotlib's style belongs to the whole process, so threads take turns.
_DRAWING = threading.RLock()
_LETTERS_PER_INCH = 11  # of a title
_SHADES = LinearSegmentedColormap.from_list("srstylo", ["#f4f8fb", "#7db8dc", "#00548a"])
_STYLE: dict[str, Any] = {
    "font.size": 10,
    "font.family": "DejaVu Sans",
    "text.color": INK,
    "text.parse_math": False,  # a $ in a user's label is a $
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "axes.edgecolor": RULE,
    "axes.labelcolor": GREY,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.hspace": 0.07,
    "grid.color": RULE,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "savefig.dpi": 300,  # what journals ask of a PNG
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
}
# Without dates, the same result gives the same file.
_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": dict.fromkeys(["CreationDate"]),
    "png": dict.fromkeys(["Software"]),
}


@dataclass(frozen=True)
class Plot:
    """`draw` fills an empty figure, whose size is in inches. It is called within the style."""

    title: str
    draw: Callable[[Figure], object]
    caption: str = ""
    height: float = 3.6
    width: float = 9.0

    def render(self, *formats: str, locale: Locale | None = None) -> list[bytes]:
        """The plot as "png", "svg" or "pdf" files."""
        style: list[Any] = ["default", _STYLE | {"svg.hashsalt": self.title}]
        with _DRAWING, matplotlib.style.context(style), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = Figure(figsize=(self.width, self.height), layout="constrained")
            self.draw(figure)
            if locale and locale.serbian:
                _translate(figure, locale)
            return [_to_bytes(figure, kind) for kind in formats]


class _TranslatedTicks(Formatter):
    """Ticks are worded anew whenever the figure is laid out, so their formatter is wrapped."""

    def __init__(self, english: Formatter, locale: Locale) -> None:
        self._english = english
        has_labels = isinstance(english, FixedFormatter | FuncFormatter | StrCategoryFormatter)
        self._worded: Callable[[str], str] = locale.text if has_labels else locale.number

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._worded(self._english(x, pos))

    def format_ticks(self, values: list[float]) -> list[str]:
        return [self._worded(str(tick)) for tick in self._english.format_ticks(values)]

    def get_offset(self) -> str:
        return self._worded(self._english.get_offset())


def _translate(figure: Figure, locale: Locale) -> None:
    for text in dict.fromkeys(figure.findobj(Text)):
        text.set_text(locale.text(text.get_text()))
    for axes in figure.axes:
        # Serbian runs longer than the English for which the panel was sized.
        room = int(_LETTERS_PER_INCH * axes.get_position().width * figure.get_figwidth())
        title = axes.get_title("left")
        for part in axes.get_children():
            if title and isinstance(part, Text) and part.get_text() == title:
                part.set_text(textwrap.fill(title, max(room, 16), break_long_words=False))
        for ticker in [axes.xaxis.major, axes.yaxis.major, axes.xaxis.minor, axes.yaxis.minor]:
            # Shared axes have one ticker between them.
            if ticker.formatter and not isinstance(ticker.formatter, _TranslatedTicks):
                ticker.formatter = _TranslatedTicks(ticker.formatter, locale)


def _to_bytes(figure: Figure, kind: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind, metadata=_METADATA[kind])
    return file.getvalue()


def label(text: object, longest: int = 28) -> str:
    """A user's text as one short line, which is never translated. Numbers and messages are."""
    if isinstance(text, Translatable):
        return text
    if is_number(text):
        return tr("{number}", number=text)
    line = printable(str(text))
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def word_label(word: str, longest: int = 28) -> str:
    """A `label` for a word or a syllable of the texts, which follows the script of the report."""
    return spelt(label(word, longest))


def colour(at: int) -> str:
    return COLOURS[at % len(COLOURS)]


def heatmap(
    axes: Axes,
    values: ArrayLike,
    rows: Sequence[object],
    columns: Sequence[object],
    number_format: str = ".0%",
    limits: tuple[float, float] | None = None,
) -> None:
    """A shaded table, first row on top. NaN leaves a cell empty; a big table has no numbers."""
    grid = np.ma.masked_invalid(np.asarray(values, float))
    low, high = limits or (grid.min(), grid.max())
    axes.pcolormesh(grid, cmap=_SHADES, vmin=low, vmax=high, edgecolors="white", lw=1)
    if max(grid.shape) <= 25:
        for (row, column), value in np.ma.ndenumerate(grid):
            ink = "white" if value - low > 0.62 * (high - low) else INK
            shown = numeral(value, number_format)
            axes.text(column + 0.5, row + 0.5, shown, ha="center", va="center", color=ink, size=9)
    names = [label(column) for column in columns]
    slanted: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    crowded = max(map(len, names)) * len(names) > 9 * axes.bbox.width / axes.figure.dpi
    axes.set_xticks(np.arange(len(names)) + 0.5, names, **(slanted if crowded else {}))
    axes.set_yticks(np.arange(len(rows)) + 0.5, [label(row) for row in rows])
    axes.invert_yaxis()
    _hide_frame(axes)


def intervals(
    axes: Axes,
    names: Sequence[object],
    shares: Sequence[float],
    bounds: Sequence[tuple[float, float]],
    colours: Sequence[str] | None = None,
) -> None:
    """A dot for each share and a line for its interval, first name on top."""
    for at, (share, ends) in enumerate(zip(shares, bounds, strict=True)):
        ink = colours[at] if colours else COLOURS[0]
        axes.plot(ends, [at, at], color=ink, lw=5, alpha=0.3, solid_capstyle="round", clip_on=False)
        axes.plot(share, at, "o", color=ink, markersize=8, clip_on=False)
        axes.annotate(
            numeral(share, ".1%"), (share, at), (0, 7), textcoords="offset points", ha="center"
        )
    _name_rows(axes, names, top=-0.8)
    axes.tick_params(axis="y", pad=9)  # clear of a dot at zero
    axes.set_xlim(right=min(axes.get_xlim()[1], 1), left=max(axes.get_xlim()[0], 0))
    axes.xaxis.set_major_formatter(lambda share, _: tr("{percent:g}%", percent=100 * share))
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.grid(axis="x")


def curve(axes: Axes, x: ArrayLike, shares: ArrayLike, bounds: ArrayLike) -> None:
    """A line through the shares, in a band of their intervals."""
    axes.plot(x, shares, marker="o", ms=4)
    axes.fill_between(x, *np.transpose(bounds), alpha=0.15, lw=0)
    percent_axis(axes)


def grouped_bars(
    axes: Axes, keys: Sequence[object], names: Sequence[str], shares: Sequence[Sequence[float]]
) -> None:
    """A group of bars for each key, with a bar for each name. `shares` has a row for each name."""
    width = 0.82 / len(names)
    drawn = [
        axes.bar(np.arange(len(keys)) + (at + 0.5) * width - 0.41, own, width, color=colour(at))
        for at, own in enumerate(shares)
    ]
    axes.set_xticks(range(len(keys)), [label(key, 9) for key in keys])
    percent_axis(axes)
    axes.legend(drawn, names)


def bars(
    axes: Axes,
    names: Sequence[object],
    values: Sequence[float],
    number_format: str = ".1%",
    colours: Sequence[str] | None = None,
) -> None:
    """Bars from zero with their values written beside them, first name on top."""
    drawn = axes.barh(range(len(names)), values, height=0.66, color=colours or COLOURS[0])
    axes.bar_label(drawn, [numeral(value, number_format) for value in values], padding=4)
    _name_rows(axes, names, top=-0.6)
    axes.margins(x=0.28)
    axes.set_xticks([])


def percent_axis(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def _name_rows(axes: Axes, names: Sequence[object], top: float) -> None:
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.4, top)
    _hide_frame(axes)


def _hide_frame(axes: Axes) -> None:
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
