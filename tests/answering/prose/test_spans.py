import pytest

from firmware_app.answering.prose.reading import Candidate, Signs, pooled
from firmware_app.answering.prose.spans import agree, is_of_type, quantities
from firmware_app.messages.prose import Expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("1,230 km", "about 760 miles", True),
        ("76 hectares", "0.76 km²", True),
        ("two square miles", "5.2 km2", True),
        ("ninety minutes", "1.5 hours", True),
        ("sixty-three steps", "63", True),
        ("Chopin", "Frédéric Chopin", True),
        ("1,230 km", "1,230 miles", False),
        ("41 metres", "41 minutes", False),
        ("1847", "1848", False),
        ("May 1944", "August 1944", False),
        ("the old bridge", "the new bridge", False),
    ],
)
def test_the_same_quantity_in_other_units_agrees(one, other, same):
    assert agree(one, other) is agree(other, one) is same


def test_both_ends_of_a_range_have_its_unit():
    assert [each.amount for each in quantities("20-30 km")] == [20_000, 30_000]
    assert [each.amount for each in quantities("1.7 million people")] == [1_700_000]


def test_an_answer_must_be_of_the_type_asked_for():
    assert is_of_type("every summer", Expected.TIME) and is_of_type("a dozen", Expected.QUANTITY)
    assert not is_of_type("the old harbour", Expected.TIME)
    assert not is_of_type("1847", Expected.PERSON)


def test_answers_that_agree_pool_their_probability_against_a_rival():
    signs = Signs(*[1.0] * len(Signs._fields))
    (alone, _), *_ = pooled([Candidate(None, "9 km", signs)])
    candidates = [Candidate(None, text, signs) for text in ("9 km", "3 miles", "4.8 km")]
    (agreed, first), (rival, second) = pooled(candidates)
    assert (first.answer, second.answer) == ("3 miles", "9 km")
    assert agreed == pytest.approx(2 * rival)
    assert rival < alone
