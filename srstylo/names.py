"""The names that users type for our methods, strategies and fields, as a reader is shown them."""

from srstylo.messages import tr

_METHODS = [tr("style"), tr("profile"), tr("delta"), tr("ruseti"), tr("impostors")]
_STRATEGIES = [
    *(tr("sonorant"), tr("morphemic"), tr("max-onset"), tr("sonority")),
    *(tr("naive"), tr("naive-syllabic-r"), tr("learnt")),
]
_FEATURES = [tr("words"), tr("lemmas"), tr("stems"), tr("syllables"), tr("pos"), tr("chars")]
_FIELDS = [
    *(tr("author"), tr("work"), tr("title"), tr("section"), tr("date"), tr("year"), tr("url")),
    *(tr("site"), tr("script"), tr("byline"), tr("byline_kind"), tr("signature"), tr("text")),
    *(tr("former_author"), tr("real_author"), tr("period"), tr("gender")),
]
_NAMES = {name: name for name in [*_METHODS, *_STRATEGIES, *_FEATURES, *_FIELDS, tr("any")]}


def shown_name(name: str) -> str:
    """The same name, as a message if it is one of ours. Any other stays as it is."""
    return _NAMES.get(name, name)
