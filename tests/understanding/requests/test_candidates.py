import pytest


@pytest.mark.parametrize(
    "question",
    [
        "who is the mayor of Accra",
        "what was the population of Ghana in 1900",
        "how long is the queue at the Tidewater Museum",
        "when does the Doll Museum open",
        "when does the doll museum open",
        "how far is Fenwick Towers",
        "book me a room at Fenwick Lodge",
        "where is Accra, Canada",
        "a restaurant without wifi",
        "which countries don't use the euro",
        "we have a week in Accra, which hotel should we try",
        "how do I boil rice",
    ],
)
def test_a_near_miss_is_not_answered(ask, question):
    assert ask(question).kind == "unknown"


@pytest.mark.parametrize(
    "question",
    [
        "What city has the biggest port in Germany?",
        "largest city in the south of France",
        "how many pharmacies are in old riga",
    ],
)
def test_a_word_that_changes_the_question_is_not_passed_over(ask, question):
    assert ask(question).kind == "unknown"


def test_words_that_nothing_explains_need_a_close_phrasing(ask):
    assert ask("how high is the crime in Ghana").kind == "unknown"
    assert ask("how many countries in the world are democracies").kind == "unknown"


def test_a_name_that_opens_the_question_is_what_it_refers_to(ask):
    assert ask("Orlo's, that's a Thai restaurant, isn't it?").about == ("Orlo's",)
