from tools import messages


def test_every_message_has_its_serbian_and_no_entry_is_stale_or_faulty(capsys):
    assert messages.main() == 0, capsys.readouterr().out
