import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("when is the bird of prey show at Tarnwick", "Saturday"),
        ("who is the ghost of Tarnwick Castle", "Margery"),
    ],
)
def test_a_sentence_is_found_that_has_none_of_the_visitors_words(talking_to, question, answer):
    assert answer in talking_to(confidence=30)(question).answer


def test_the_towns_places_are_no_answer_to_a_question_about_a_leaflets(read):
    assert read("are there lockers for bags at tarnwick").kind == "unknown"


def test_a_doubtful_answer_is_shown_only_to_a_visitor_who_asks_to_see_it(talking_to):
    wary, question = talking_to(confidence=100), "When did Marrowby Mill burn down?"
    offer = wary(question)
    assert (offer.kind, offer.choices) == ("unknown", ("Harbour walks, Marrowby Mill",))
    assert "1911" not in f"{offer.answer} {offer.detail}"
    assert "burned down in 1911" in wary(question, "yes").detail
