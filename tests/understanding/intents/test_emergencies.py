import pytest


@pytest.mark.parametrize(
    ("question", "urgent"),
    [
        ("Which panel was stolen in 1934?", False),
        ("What saved the countess from drowning?", False),
        ("what should I do if my wallet is stolen", False),
        ("what do I do if he is not breathing", True),
        ("where was the defibrillator, a man collapsed", True),
        ("what happened he stopped breathing", True),
        ("he's not unconscious but he's bleeding badly", True),
        ("who do I call my bag was stolen", True),
    ],
)
def test_trouble_that_is_long_past_or_only_supposed_is_no_emergency(ask, question, urgent):
    assert ask(question).urgent is urgent


@pytest.mark.parametrize(
    "call", ["I need an Ambulance", "he needs CPR", "help, SOS", "my friend is Bleeding"]
)
def test_a_capital_does_not_hide_a_call_for_help(ask, call):
    assert ask(call).urgent


@pytest.mark.parametrize(
    "question",
    [
        "Shaking fever address",
        "where is the drowning man",
        "when does the drowning man close",
        "when does Mayday close",
        "smoke and fire phone number",
    ],
)
def test_a_grim_name_is_no_emergency(ask_inland, question):
    reply = ask_inland(question)
    assert reply.about
    assert not reply.urgent


@pytest.mark.parametrize(
    "call",
    [
        "there's a drowning man",
        "there's a fire",
        "a fight in the bar",
        "mayday",
        "I need an ambulance",
        "a man is choking at the Drowning Man",
        "my friend is bleeding, where is Smoke and Fire",
    ],
)
def test_a_grim_name_does_not_hide_a_call_for_help(ask_inland, call):
    assert ask_inland(call).urgent


@pytest.mark.parametrize(
    "mishap", ["I left my bag on the tram", "my car broke down", "I'm locked out of my hotel"]
)
def test_a_mishap_is_no_emergency(ask, mishap):
    assert not ask(mishap).urgent
