from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import parse_date

GENITIVES = (
    "januara februara marta aprila maja juna jula avgusta septembra oktobra novembra decembra"
)


@pytest.mark.parametrize(
    "written",
    [
        "5. marta 2021.",
        "5. марта 2021. године",
        "5. 3. 2021. u 14:30",
        "05.03.2021.14:30",
        "14.30 | 5.3.2021",
        "05/03/2021",
        "5-3-21",
        "5. III 2021.",
        "ПЕТАК, 5. МАРТ 2021.",
        "5-og marta 2021",
        "5. mar. 2021",
        "5. ožujka 2021.",
        "mart 5, 2021",
        "Piše: Beta5. marta 2021. 10.59",
        "Objavljeno 5.\u00a03.\u00a02021, ažurirano 2021-04-01",
        "2021-03-05T23:30:00+01:00",
        "2021-03-05 00:00:00",
        "2021/03/05",
        "20210305",
        "Fri, 05 Mar 2021 10:00:00 +0000",
    ],
)
def test_the_fifth_of_march(written):
    assert parse_date(written) == "2021-03-05"


@pytest.mark.parametrize(
    "written",
    ["", "pre 2 sata", "danas 14:30", "5. mart 12 komentara", "3/25/2021", "30. 2. 2020."],
)
def test_nothing_is_guessed(written):
    assert parse_date(written) is None


def test_a_date_is_no_more_exact_than_it_was_written():
    assert [parse_date("u martu 2021."), parse_date("1893.")] == ["2021-03", "1893"]


@given(st.dates(date(1800, 1, 1), date(2100, 1, 1)))
def test_any_day_reads_back(day):
    month = GENITIVES.split()[day.month - 1]
    for written in f"{day.day}. {month} {day.year}.", f"{day:%d.%m.%Y}. 12:00", day.isoformat():
        assert parse_date(written) == day.isoformat()
