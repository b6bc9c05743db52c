import re
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import srstylo
from srstylo import SrstyloError, StyleAttributor
from srstylo.features.style.tokens import bare_text, lost_form, with_lost_letters_guessed

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")
scraps = st.text("ab Č.\n1„", max_size=8).map(lambda text: text * 12)


@settings(max_examples=5)
@given(st.permutations(range(16)))
def test_the_order_of_training_texts_changes_nothing(known, unknown, order):
    shuffled = [known[at] for at in order]
    assert srstylo.attribute(shuffled, unknown).to_dict() == srstylo.demo().to_dict()


@settings(max_examples=40)
@given(st.lists(scraps, min_size=2, max_size=4), scraps)
def test_any_scraps_give_sound_numbers_or_a_clear_error(texts, text):
    try:
        model = StyleAttributor(open_set=True).fit(texts, ["A", "B", "A", "C"][: len(texts)])
    except SrstyloError as error:
        assert "too short" in str(error) or "also another writer" in str(error)
        return
    [verdict] = model.attribute([text]).results
    assert np.isfinite([*verdict.scores.values(), verdict.probability or 0]).all()


def test_line_breaks_and_copies_change_nothing(known, unknown):
    def scores(texts, authors, text):
        return StyleAttributor().fit(texts, authors).attribute([text]).results[0].scores

    wrapped = [textwrap.fill(d.text, 40) if d.author == "Analyst" else d.text for d in known]
    untidy = [*wrapped, srstylo.to_latin(known[0].text)], [*known.authors, known[0].author]
    text = unknown[0].text
    assert scores(*untidy, textwrap.fill(text, 40)) == scores(known.texts, known.authors, text)


def test_one_short_text_each_is_little_to_go_on(known, unknown):
    model = srstylo.train([known[0], known[4]])
    assert model.predict_proba(unknown.texts[2:]).max() <= 0.9


def test_a_few_letters_are_no_evidence(known):
    results = srstylo.train(known).attribute(["da", "…", "Dobar dan."]).results
    assert [result.reason for result in results] == ["no evidence"] * 3


@pytest.mark.parametrize("method", ["style", "profile"])
def test_three_writers_cannot_rule_out_an_outsider(known, unknown, method):
    others = [document for document in known if document.author != "Storyteller"]
    results = srstylo.attribute(others, unknown, method=method, open_set=True).results
    assert {(one.author, one.outsider_rate) for one in results} == {(None, None)}
    assert [next(iter(one.scores)) for one in results[:3]] == ["Adviser", "Analyst", "Satirist"]


def test_probabilities_sum_to_one_and_name_the_answer(known, unknown):
    model = srstylo.train(known)
    probabilities = model.predict_proba(unknown.texts)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    stated = [result.probability for result in model.attribute(unknown).results]
    assert probabilities.max(axis=1).tolist() == stated


def test_authors_who_do_not_differ_get_low_probabilities(known, unknown):
    shuffled = StyleAttributor().fit(known.texts, [at % 4 for at in range(16)])
    assert shuffled.predict_proba(unknown.texts).max() < 0.5


def typeset(text):
    """As a book prints it: narrow lines, divided words, page numbers and running heads."""
    lines, line = [], ""
    for word in text.split():
        if len(line) + len(word) > 40 and word.isalpha() and len(word) > 5:
            lines.append(f"{line} {word[:3]}-")
            line = word[3:]
        elif len(line) + len(word) > 40:
            lines.append(line)
            line = word
        else:
            line = f"{line} {word}".strip()
    pages = ["\n".join([*lines, line][at : at + 9]) for at in range(0, len(lines) + 1, 9)]
    return "".join(
        f"Sabrani članci\n{page}\n- {number} -\n" for number, page in enumerate(pages, 7)
    )


@pytest.mark.parametrize(
    "habit",
    [
        str.upper,
        typeset,
        lambda text: re.sub("[„“”]", "»", re.sub(" [–—] ", "--", text)).replace("…", ". . ."),
        lambda text: re.sub("([,.?!:;])", r" \1", text),
    ],
)
def test_a_printers_habit_changes_no_score(known, unknown, habit):
    def scores(change):
        texts = [
            change(srstylo.normalize(d.text)) if d.author == "Analyst" else d.text for d in known
        ]
        model = StyleAttributor().fit(texts, known.authors)
        return model.decision_function([change(srstylo.normalize(text)) for text in unknown.texts])

    plain, printed = scores(str), scores(habit)
    assert np.corrcoef(plain.ravel(), printed.ravel())[0, 1] > 0.99


def test_lost_letters_are_guessed_from_the_known_words():
    words = {lost_form(word): word for word in ["vec", "sto", "moze", "izmedu"]}
    guessed = with_lost_letters_guessed("Ve? ?to mo?e izme?u ku?a? Da.", words)
    assert bare_text(guessed) == "vec sto moze izmedu kuca ? da ."
