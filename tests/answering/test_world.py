import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is the capital of Ghana", "Accra"),
        ("what money will I need in Krakow", "Polish z"),
        ("what do they speak in Chile", "Spanish"),
        ("who borders Lesotho", "South Africa"),
        ("highest point of Tanzania", "Kilimanjaro"),
        ("which country is Osaka in", "Japan"),
        ("what time is it in Seoul", "20:00"),
        ("dialling code for Holland", "+31"),
        ("which country has the dialling code forty seven", "Norway"),
        ("which countries use the forint", "Hungary"),
        ("third largest country in Africa", "Sudan"),
        ("which is deeper, Lake Baikal or Lake Geneva", "Lake Baikal"),
        ("is Auckland the capital of New Zealand", "No"),
        ("does Chad border Libya", "Yes"),
        ("what is the capital of the largest country in South America", "Brasília"),
        ("what's the capital of Lisbon", "A city, the capital of Portugal"),
        ("what is an isthmus", "Isthmus"),
    ],
)
def test_the_headline_is_the_answer(ask, question, answer):
    assert answer in ask(question).answer


def test_values_are_metric_whatever_unit_is_shown(ask):
    reply = ask("how tall is the Eiffel Tower in feet")
    assert (reply.answer, reply.values) == ("1,083 feet", (330,))


def test_a_comparison_gives_both_sides(ask):
    larger, smaller = ask("is Malta bigger than Iceland").values
    assert larger > 100_000 > 400 > smaller


def test_a_namesake_goes_to_the_likeliest_and_is_named(ask):
    assert "France" in ask("population of Paris").detail
    assert "Texas" in ask("population of Paris, Texas").detail


def test_a_table_of_the_greatest_cannot_say_which_is_least(ask):
    assert ask("what is the shortest river").kind == "unknown"


def test_no_local_time_is_given_by_an_untrusted_clock(ask):
    assert ask("what time is it in Seoul", trusted=False).kind == "unknown"


def test_a_list_credits_the_facts_that_it_was_filtered_by(ask):
    assert (
        ask("what money do they use in Spain").source in ask("which countries use the euro").source
    )
