from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo.text.speech import speech_spans
from srstylo.text.words import words


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("„Dolazim“, reče on.", "dolazim"),
        ("Reče: »Idi kući.« I ode.", "idi kući"),
        ("Reče: «Idi kući.» I ode.", "idi kući"),
        ('"Da", reče, "sutra." Pa ode.', "da sutra"),
        ("— Dođi — reče on — odmah!\nOna ćuti.", "dođi odmah"),
        ("Ćuti.\n- Crno-beli je, — reče.\n–Nije.", "crno beli je nije"),
        ("— Ovaj red je\nprelomljen.\nOna ćuti.", "ovaj red je prelomljen"),
        ("„Rekao je »ne« i otišao.“ Kraj.", "rekao je ne i otišao"),
        ("„Govor traje.\n„I dalje.“ Kraj.", "govor traje i dalje"),
        ("„Navod nije zatvoren\n\nPriča ide dalje.", "navod nije zatvoren"),
        ("“It is\nlate,” he said. “Go.”", "it is late go"),
        ("‘I don’t know,’ said the boys’ mother.", "i don’t know"),
        ("List „Politika“ piše — kao i uvek — o tome.", ""),
        ("Ekran od 15\" je mali, al' 'oću ga.\n-5 je napolju.", ""),
    ],
)
def test_only_what_a_speaker_says_is_speech(text, spoken):
    found = " ".join(text[start:end] for start, end in speech_spans(text))
    assert words(found) == spoken.split()


@given(st.text("aB .,\n„“”»«\"'—-"))
def test_spans_lie_in_order_inside_the_text(text):
    edges = [0, *chain.from_iterable(speech_spans(text)), len(text)]
    assert edges == sorted(edges)
