import pickle

from hypothesis import given
from hypothesis import strategies as st

from srstylo.features.annotated import annotated, conllu_of
from srstylo.spool import Spool

WORDS = st.text("ađć ш\n", max_size=12)


@given(st.lists(st.tuples(WORDS, WORDS), max_size=8), st.integers(0, 60))
def test_texts_and_annotations_come_back_from_memory_and_from_disk(pairs, room):
    spool = Spool(room=room, size=len)
    for at, pair in enumerate(pairs):
        assert spool.append(annotated(*pair)) == at
        assert spool[0] == pairs[0][0]  # which moves the file's place
    for one in (spool, pickle.loads(pickle.dumps(spool))):
        assert [(text, conllu_of(text)) for text in one] == pairs
