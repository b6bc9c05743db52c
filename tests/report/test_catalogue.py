import pytest
from babel.messages import Message

from tools import messages


def test_every_message_has_serbian_with_the_same_placeholders():
    faults = [messages.fault_of(entry) for entry in messages.updated() if entry.id]
    assert len(faults) > 1000
    assert list(filter(None, faults)) == []


@pytest.mark.parametrize("serbian", ["", "{n} reči", "{broj:,} reči", "{n:, reči", "reči"])
def test_a_faulty_entry_is_found(serbian):
    assert messages.fault_of(Message("{n:,} words", serbian))


def test_messages_are_found_in_python_and_in_pages(tmp_path):
    (tmp_path / "job.py").write_text(
        'note("{a} is " "long", a=joined([plural("{n} text", "{n} texts", 2), tr("{a}: {b}")]))\n'
        'print("no message")\n'
    )
    (tmp_path / "page.html").write_text('<p>{{ _("By {name}", name=name) }}</p>')
    found = set(messages.templates(tmp_path))
    assert found == {"{a} is long", ("{n} text", "{n} texts"), "By {name}"}
