import json
from random import Random

import numpy as np
import pytest
from invented import prose, story

from srstylo import Document, SrstyloError, SrstyloNote
from srstylo.attribution.borrowed import Borrowing, Sources
from srstylo.attribution.known import Known
from srstylo.corpus.fingerprints import Fingerprints
from srstylo.features.annotated import annotated
from srstylo.text.diacritics import DiacriticLoss, fold

A, B, C, D = (story(seed) for seed in "abcd")
QUOTE, SIGN_OFF = story("quote", 4), story("sign-off", 1)


def sources_of(texts, writers):
    return Sources.of(texts, [f"t{at}" for at in range(len(texts))], writers)


def own_words(texts, writers):
    sources = sources_of(texts, writers)
    return [sources.own_words(at, text) for at, text in enumerate(texts)]


def test_a_passage_of_two_writers_is_left_out_of_both_and_named():
    texts = [f"{A} {QUOTE} {B}", f"{QUOTE}\n\n{C}", D]
    assert own_words(texts, [0, 1, 1]) == [f"{A} {B}", C, D]
    sources = sources_of(texts, [0, 1, 1])
    opening = f"'{' '.join(QUOTE.split()[:6])}…'"
    assert sources.left_out[0] == Borrowing("t0", len(A) + 1, len(A + QUOTE) + 2, "t1", opening)
    assert sources.notes() == [
        f"left out 2 passages that other texts have too: {opening} in t1 and t0"
    ]


def test_a_paragraph_still_ends_where_its_last_sentence_is_gone():
    assert own_words([f"{A} {QUOTE}\n\n{B}", f"{C} {QUOTE}"], [0, 1]) == [f"{A}\n\n{B}", C]


@pytest.mark.parametrize("count", [3, 40])
def test_a_writers_sign_off_goes_and_a_pet_phrase_stays(count):
    texts = [f"{story(at)} I tako vam je to, moji čitaoci. {story(-at - 1)}" for at in range(count)]
    assert own_words([f"{text}\n\n{SIGN_OFF}" for text in texts], [0] * count) == texts


def test_what_a_writer_says_twice_counts_once():
    assert own_words([f"{A} {QUOTE}", f"{B} {C} {QUOTE}"], [0, 0]) == [A, f"{B} {C} {QUOTE}"]


def test_overlapping_slices_of_one_book_do_not_cancel_each_other():
    words = prose("book", 4000).split()
    slices = [" ".join(words[at : at + 800]) for at in range(0, 3201, 200)]
    kept = " ".join(own_words(slices, [0] * len(slices))).split()
    assert len(kept) == pytest.approx(len(words), rel=0.1)


def test_a_near_copy_is_kept_once_or_dropped_on_both_sides():
    edited = " ".join(word if at % 15 else "a" for at, word in enumerate(A.split()))
    assert own_words([edited, A, A, B], [0, 0, 0, 1]) == ["", A, "", B]
    assert own_words([edited, A, B], [0, 1, 1]) == ["", "", B]


def test_the_order_of_the_texts_plays_no_part():
    texts = [f"{story(at, 5)} {story(at % 7 + 100, 5)} {SIGN_OFF}" for at in range(40)]
    order = Random(0).sample(range(40), 40)
    straight = own_words(texts, [at % 2 for at in range(40)])
    assert own_words([texts[at] for at in order], [at % 2 for at in order]) == [
        straight[at] for at in order
    ]


def saved(sources):
    state = sources.state()
    return Sources.from_state(
        {k: v if isinstance(v, np.ndarray) else json.loads(json.dumps(v)) for k, v in state.items()}
    )


def test_a_disputed_text_loses_what_any_source_has_from_a_saved_state_too():
    fresh = sources_of([f"{A} {QUOTE} {SIGN_OFF}", f"{B} {SIGN_OFF}"], [0, 1])
    disputed = [f"{C} {QUOTE} {D}", f"{C} {SIGN_OFF}", D, f"{B} {SIGN_OFF}", ""]
    rest, borrowings = fresh.cut(disputed, "vwxyz")
    assert rest == [f"{C} {D}", C, D, "", ""]
    assert [(one.id, one.source) for one in borrowings] == [("v", "t0"), ("w", "t0"), ("y", "t1")]
    assert saved(fresh).cut(disputed, "vwxyz") == (rest, borrowings)
    assert saved(fresh).notes() == fresh.notes()
    assert fresh.repeated_by(disputed) == [False, False, False, True, False]


def test_the_index_of_format_2_still_shows_copies_and_passages():
    prints = [Fingerprints.of([text], 16) for text in (A, f"{B} {QUOTE}")]
    index = {
        "sampling": np.array([16]),
        "wholes": np.concatenate([one.wholes for one in prints]),
        "sizes": np.concatenate([one.sizes for one in prints]),
        "fingerprints": np.concatenate([np.sort(one.hashes) for one in prints]),
    }
    rest, borrowings = Sources.from_format2(index, "ab").cut([A, f"{C} {QUOTE} {D}", D], "xyz")
    assert [(one.id, one.source) for one in borrowings] == [("x", "a"), ("y", "b")]
    assert (rest[0], rest[2]) == ("", D)
    assert 0 <= len(rest[1]) - len(f"{C} {D}") < len(QUOTE) / 3


def test_the_annotation_loses_the_same_sentences():
    def conllu(text):
        sentences = (one.split() for one in text.split(". "))
        return "\n\n".join(
            "\n".join(f"{at}\t{word}" for at, word in enumerate(words, 1)) for words in sentences
        )

    text = f"{A} {QUOTE} {B}"
    [rest], _ = sources_of([QUOTE], [0]).cut([annotated(text, conllu(text))], "x")
    forms = [token.form.strip(".") for sentence in rest.sentences() for token in sentence]
    assert forms == f"{A} {B}".replace(".", "").split()


def gathered(*pairs):
    documents = (Document(f"t{at}", text, author) for at, (text, author) in enumerate(pairs))
    return Known.gather(((one, one.author, one.id) for one in documents), True)


def test_a_text_under_two_candidates_is_left_out_and_named():
    with pytest.warns(SrstyloNote, match=r"t0 \(also in t2\), t2 \(also in t0\)"):
        known = gathered((A, "Ana"), (B, "Ana"), (A, "Iva"), (C, "Iva"))
    assert ([*known.texts], known.ids, known.labels.tolist()) == ([B, C], ["t1", "t3"], [0, 1])
    assert len(known.groups) == len(known.works) == len(known.cyrillic) == 2


def test_a_candidate_with_no_text_of_their_own_is_an_error():
    with pytest.raises(SrstyloError, match=r"every text of Iva .*t2 = t0"):
        gathered((A, "Ana"), (B, "Ana"), (A, "Iva"))


@pytest.mark.parametrize("folding", DiacriticLoss)
def test_what_the_background_shares_is_left_out_on_both_sides(folding):
    known = gathered((f"{A} {QUOTE}", "Ana"), (B, "Iva")).folded(folding)
    others = [
        Document("b0", D, "Bo"),
        Document("b1", D, "Ea"),
        Document("b2", f"{QUOTE} {C}", "Lu"),
    ]
    with pytest.warns(SrstyloNote, match="b0 .* b1"):
        both = known.with_background(others)
    assert [*both.texts, *both.background] == [fold(text, folding) for text in (A, B, C)]
    assert (both.background_labels, both.background_documents) == ([2], others[2:])
    assert known.texts[0] == fold(f"{A} {QUOTE}", folding)
    assert both.sources.cut([f"{story(1)} {C}"], "x")[0] == [story(1)]
