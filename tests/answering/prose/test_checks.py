import pytest

from firmware_app.answering.prose.checks import could_answer
from firmware_app.messages.prose import Expected, Query

DOME = "The dome rises 62 metres above the square."
WALLS = "The walls are 6 km long and 9 metres high."


@pytest.mark.parametrize(
    ("question", "span", "sentence", "fits"),
    [
        ("How high is the dome?", "62 metres", DOME, True),
        ("How wide is the dome?", "62 metres", DOME, False),
        ("How high are the walls?", "9 metres", WALLS, True),
        ("How high are the walls?", "6 km", WALLS, False),
        ("How many students are there?", "65,000", "Its colleges have 65,000 students.", True),
        ("How many colleges are there?", "65,000", "Its colleges have 65,000 students.", False),
        ("How many Vermeers?", "four", "It has four paintings by Johannes Vermeer.", True),
        ("How much is the train?", "thirty minutes", "The train takes thirty minutes.", False),
        ("How tall is the dome?", "162 steps", "162 steps lead up the dome.", False),
        ("How long does the tour last?", "seven stalls", "The tour takes in seven stalls.", False),
        ("How much is the train?", "4 euros", "The train costs 4 euros.", True),
    ],
)
def test_a_quantity_must_be_of_what_was_asked(question, span, sentence, fits):
    assert could_answer(span, sentence, Query(question, Expected.QUANTITY, ())) is fits


@pytest.mark.parametrize(("verb", "fits"), [("was", True), ("is", False)])
def test_who_once_held_an_office_does_not_hold_it_now(verb, fits):
    query = Query(f"Who {verb} the mayor?", Expected.PERSON, ())
    assert could_answer("Curley", "Curley served four terms as mayor.", query) is fits


@pytest.mark.parametrize(("body", "fits"), [("League", False), ("Union", True)])
def test_a_date_belongs_to_its_own_clause(body, fits):
    sentence = "The town is a member of the League and entered the Union in 1986."
    query = Query(f"When did it join the {body}?", Expected.TIME, ("join", body.lower()))
    assert could_answer("1986", sentence, query) is fits
