import random
import string

import pytest

JUMBLE = """
what is the of in near and or not no sorry I mean it there one second more how far many Ghana Accra
Boots Fenwick museum pharmacies Thai euro open closed tomorrow at 7 30 pm 31 February largest
country than from to capital feet 0 99999999999999999999 ² , ? .
"""


@pytest.mark.parametrize(
    "question",
    [
        "Ghana capital",
        "WHAT IS THE CAPITAL OF GHANA",
        "hi, um, could you tell me the, er, the capital of Ghana, thanks",
        "the capital of Guinea, no sorry, Ghana",
        "capital of Ghana, not Guinea",
        "my niece is marrying a man from Ghana, what's the capital there?",
        "please how is called capital from Ghana",
        "whats the capitl of Ghanna",
        "what is the Ghanaian capital",
    ],
)
def test_many_ways_of_talking_make_one_request(ask, question):
    assert ask(question).answer == "Accra"


def test_search_syntax_and_braces_are_just_words(ask):
    assert ask('capital of "Ghana" AND (NEAR *').kind in ("answer", "unknown")
    assert ask("where is {Zork} OR 'Qux'; DROP TABLE names").kind == "unknown"
    assert ask("capital of [Ghana]").answer == "Accra"


def test_any_jumble_gets_a_reply(ask):
    rng = random.Random(1)
    pieces = JUMBLE.split()
    for _ in range(150):
        turns = [" ".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(3)]
        assert ask(*turns).answer, turns
    assert ask("".join(rng.choices(string.printable, k=400))).answer
