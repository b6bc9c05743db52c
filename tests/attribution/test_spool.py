import pickle

from hypothesis import given
from hypothesis import strategies as st

from srstylo.attribution import known
from srstylo.features.annotated import annotated, conllu_of

WORDS = st.text("ađć ш\n", max_size=12)


@given(st.lists(st.tuples(WORDS, WORDS), max_size=8), st.integers(0, 60))
def test_texts_and_annotations_come_back_from_memory_and_from_disk(pairs, room):
    spool = known.Spool(room=room)
    for at, pair in enumerate(pairs):
        assert spool.append(annotated(*pair)) == at
        spool.read(0)  # which moves the file's place
    for one in (spool, pickle.loads(pickle.dumps(spool))):
        assert [(text, conllu_of(text)) for text in map(one.read, range(len(pairs)))] == pairs
