"""What an attribution method has to provide: options, and how it learns and weighs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple, Self

from srstylo.arrays import Floats
from srstylo.attribution.known import Known, Prepared
from srstylo.attribution.verdicts import Scores
from srstylo.calibration.calibration import Calibration, Likeness
from srstylo.messages import tr
from srstylo.parallel import Sharing
from srstylo.plugins import Registry
from srstylo.text.diacritics import DiacriticLoss

# NumPy arrays and JSON values, nested at will, so that a model is saved without pickle.
State = dict[str, Any]

DEFAULT_METHOD = "style"
# The features whose n-grams can be found in a text again.
CLUE_UNITS: dict[object, str] = {"bytes": "characters", "chars": "characters", "words": "words"}

methods: Registry[type[Any]] = Registry(
    tr("method"),
    {
        "style": "srstylo.attribution.methods.style.method:StyleAttributor",
        "profile": "srstylo.attribution.methods.profile.method:ProfileAttributor",
        "delta": "srstylo.attribution.methods.delta.method:DeltaAttributor",
        "ruseti": "srstylo.attribution.methods.ruseti.method:RusetiAttributor",
    },
)


class Ngram(str):
    """The name of a clue of the default method, which knows the view that it is from."""

    view: str

    @classmethod
    def of(cls, view: str, name: str) -> Self:
        ngram = cls(name)
        ngram.view = view
        return ngram


class Clues(NamedTuple):
    """Features of one text, and by feature and author how much each speaks for that author."""

    names: Sequence[str]
    weights: Floats


@dataclass(eq=False, kw_only=True)
class Method(ABC):
    """A dataclass whose fields are its options. `learn` and `weigh` receive normalised text.

    Args:
        fold: Fold diacritics on both sides where some text has lost them.
    """

    # Options that may be changed on a trained model, because only `weigh` reads them.
    scoring_options: ClassVar[tuple[str, ...]] = ()

    # Whether it gives probabilities and outsider rates, where the known texts are enough.
    is_calibrated: ClassVar[bool] = False
    # Whether, once calibrated, it looks for a change of hands in a long text.
    finds_stretches: ClassVar[bool] = True
    # What a reader needs to know of its scores, besides which wins.
    score_legend: ClassVar[str] = ""
    # What runs the folds of an evaluation side by side. Threads also share out many texts.
    sharing: ClassVar[Sharing] = "processes"

    fold: bool = True

    @abstractmethod
    def learn(self, known: Known) -> State:
        """All that `weigh` needs to know about the candidates."""

    @abstractmethod
    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        """Score each text, by itself, against every candidate."""

    def clues(self, state: State, text: str) -> Clues | None:
        """The features that bear on one text, if the method can tell."""
        return None

    def word_as_counted(self, state: State, word: str) -> str:
        """A word of a text as the clues spell it."""
        return word

    def function_words(self, state: State) -> list[str]:
        """The words that its clues treat as the frame of a sentence."""
        return []

    @property
    def clue_unit(self) -> str | None:
        """`words` or `characters`, if the clues' names are such pieces of the text."""
        return None

    def as_read(self, text: str) -> str:
        """A text with the differences folded that the method was asked to overlook."""
        return text

    @property
    def overlooks_ijekavian(self) -> bool | None:
        """None, if the method has no such option."""
        return None

    @property
    def allows_outsiders(self) -> bool:
        """Whether its probabilities allow that no candidate wrote a text."""
        return False

    def learn_with_background(self, known: Known) -> tuple[Known, State]:
        """The known texts with any other writers' that the method learns from, and the state."""
        return known, self.learn(known)

    def calibration(self, state: State) -> Calibration | None:
        return None

    def window_scores(self, state: State, texts: Sequence[str]) -> Floats:
        """Scores by which parts of one text compare, highest best: z, if there is a calibration."""
        return self.weigh(state, texts).merits()

    def window_likeness(self, state: State, texts: Sequence[str]) -> Likeness:
        """What the `calibration` makes of parts of one text. A method that has one gives this."""
        raise NotImplementedError

    def advice(self, state: State) -> list[str]:
        """What a reader should know of every answer from this state."""
        return []

    def foldings(self, least: DiacriticLoss) -> list[DiacriticLoss]:
        """Every folding that a state may be needed for, given the one the known texts need."""
        return (
            [level for level in DiacriticLoss if level >= least]
            if self.folds_diacritics
            else [least]
        )

    def settings(self) -> dict[str, Any]:
        """The options with their defaults filled in. Raises an error for one that is wrong."""
        return self.get_params()

    def for_workers(self, texts: Sequence[Prepared]) -> Self:
        """This method, able to work on these texts without this machine's plug-ins and files."""
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self)}

    @property
    def folds_diacritics(self) -> bool:
        return self.fold

    @property
    def method_name(self) -> str:
        """The name that this very class is registered under, or else its own."""
        return methods.name_of(type(self)) or type(self).__name__
