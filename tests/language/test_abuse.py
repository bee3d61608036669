import pytest

from firmware_app.language.abuse import made_polite, masked
from firmware_app.messages import Reply, ReplyKind


@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        ("where the FUCK is it", "where the F••• is it"),
        ("this shit-hole's a Bitch!", "this s•••-hole's a B••••!"),
        ("Dick, you dick", "D•••, you d•••"),
    ],
)
def test_abuse_is_masked(heard, shown):
    assert masked(heard) == shown


@pytest.mark.parametrize(
    "heard", ["Scunthorpe, Penistone or Essex", "a classic cocktail", "to Cock Lane", "in Niger"]
)
def test_names_and_innocent_words_are_left(heard):
    assert masked(heard) == heard


def test_a_name_that_the_answer_is_about_is_left():
    reply = Reply(
        "is slut cafe open", ReplyKind.ANSWER, "Yes", "Slut Cafe is.", about=("Slut Cafe",)
    )
    assert made_polite(reply) == reply


def test_no_name_in_the_data_is_masked(knowledge):
    query = "SELECT group_concat(name, ', ') FROM entities"
    names = {word for each in knowledge.databases for word in each.rows(query)[0][0].split()}
    assert [name for name in names if name.istitle() and "•" in masked(f"to {name}")] == []
