"""Our words to the user: English strings that remember their template and its arguments.

A front end words them anew, in its own language and with its own names for the options. Any
other string is the user's text, and is shown as it is. So `+`, f-strings and `str.join` make
English for good: put messages together with `tr`, `joined` or `as_sentences`.
"""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral, Real
from string import Formatter
from typing import Any, Self


class Translatable(str):
    """A message in English. `kind` names the method of `Wording` that makes it from its `parts`."""

    kind: str
    parts: tuple[Any, ...]

    def __new__(cls, kind: str, *parts: Any) -> Self:
        message = super().__new__(cls, getattr(_ENGLISH, kind)(*parts))
        message.kind, message.parts = kind, parts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Translatable, (self.kind, *self.parts)

    def __str__(self) -> Self:
        return self  # exceptions, warnings and Matplotlib call str() on what they are given


class Wording(Formatter):
    """Puts messages into words: here in English, with options as Python spells them."""

    @property
    def list_separator(self) -> str:
        return ","

    def text(self, value: Any) -> Any:
        """A message in these words. Anything else comes back as it is."""
        return getattr(self, value.kind)(*value.parts) if type(value) is Translatable else value

    def phrase(self, template: str, arguments: dict[str, Any]) -> str:
        return self.vformat(template, (), arguments) if arguments else template

    def plural(self, one: str, many: str, arguments: dict[str, Any]) -> str:
        return self.vformat(one if arguments["n"] == 1 else many, (), arguments)

    def option(self, name: str, *value: Any) -> str:
        return f"`{name}={repr(*value) if value else '…'}`"

    def joined(self, separator: str, *items: str) -> str:
        return self.text(separator).join(map(self.text, items))

    def sentence(self, message: str) -> str:
        """The message with a full stop, and with a capital unless it opens with a name."""
        text = self.text(message)
        names = (self.format_field(name, "") for name in _users_texts(message))
        if not text.startswith(("srstylo", *filter(None, names))):
            text = text[:1].upper() + text[1:]
        return text + "." * (not text.endswith((".", "?", "!")))

    def unprefixed(self, message: str, prefix: str) -> str:
        # The prefix is worded as the message's arguments are, whose paths a page may shorten.
        return self.text(message).removeprefix(self.format_field(prefix, ""))

    def aside(self, name: str, message: str) -> str:
        return str(self.text(message))

    def spelt(self, words: str) -> str:
        return words

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return super().convert_field(self.text(value), conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(self.text(value), format_spec)


def _users_texts(message: Any) -> Iterator[str]:
    """The arguments of a message, at any depth, that are not our words, such as a file's name."""
    if not isinstance(message, Translatable):
        return
    if message.kind in ("phrase", "plural"):
        arguments = message.parts[-1].values()
    else:
        arguments = message.parts[1:] if message.kind in ("joined", "aside") else message.parts[:1]
    for argument in arguments:
        yield from [argument] if type(argument) is str else _users_texts(argument)


_ENGLISH = Wording()
_KINDS = ("phrase", "plural", "option", "joined", "sentence", "unprefixed", "spelt", "aside")


def tr(template: str, /, **arguments: Any) -> str:
    """A message, as in `tr("{share:.1%} by {author}", share=0.5, author=name)`.

    An argument may be a message in its turn. A template with no arguments keeps its braces.
    """
    if isinstance(template, Translatable):
        return template
    return Translatable("phrase", template, _plain(arguments))


def plural(one: str, many: str, /, n: float, **arguments: Any) -> str:
    """A message whose words agree with `n`, as in `plural("{n:,} text", "{n:,} texts", 5)`.

    Where `n` is never 1, both may be the plural: Serbian still has a form for 21 and one for 22.
    """
    return Translatable("plural", one, many, _plain({"n": n, **arguments}))


def numeral(number: float, format_spec: str = ",") -> str:
    """A number as text, which gets a decimal comma in Serbian."""
    return Translatable("phrase", "{n:" + format_spec + "}", {"n": _plain(number)})


def option(name: str, *value: object) -> str:
    """An option by its name in Python, and perhaps with a value."""
    return Translatable("option", name, *map(_plain, value))


def aside(name: str, clause: str) -> str:
    """A clause about the option of this name, which a front end without that option omits."""
    return Translatable("aside", name, clause)


def joined(items: Iterable[str], separator: str = ", ") -> str:
    """`separator.join(items)` for messages. The separator may be one too."""
    return Translatable("joined", separator, *items)


def listed(names: Sequence[str], most: int = 10) -> str:
    """Names for a message, cut short before they flood it."""
    shown = joined(names[:most])
    rest = len(names) - most
    return tr("{names} and {n:,} more", names=shown, n=rest) if rest > 0 else shown


def as_sentences(messages: Iterable[str]) -> str:
    """The messages in a row, each as a sentence. Empty ones are left out."""
    return joined((Translatable("sentence", one) for one in messages if one), " ")


def unprefixed(message: str, prefix: str) -> str:
    """`message.removeprefix(prefix)` for a message, whatever its language."""
    return Translatable("unprefixed", message, prefix)


def spelt(words: str) -> str:
    """Words or syllables of the texts, in normalised Latin, which a Cyrillic result respells."""
    return words if isinstance(words, Translatable) else Translatable("spelt", words)


def _plain(value: Any) -> Any:
    """What JSON can hold, so that a message can be stored."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else str(value)


def stored(value: Any) -> Any:
    """JSON values with each message as an object, which `restored` turns back."""
    if isinstance(value, Translatable):
        return {"$message": [value.kind, *map(stored, value.parts)]}
    if isinstance(value, dict):
        return {key: stored(item) for key, item in value.items()}
    return list(map(stored, value)) if isinstance(value, list | tuple) else value


def restored(fields: dict[str, Any]) -> Any:
    """The `object_hook` with which `json` reads what `stored` made."""
    match fields:
        case {"$message": [str(kind), *parts]} if kind in _KINDS:
            return Translatable(kind, *parts)
    return fields
