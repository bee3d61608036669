import pytest


@pytest.mark.parametrize(
    ("question", "events"),
    [
        ("what's on tomorrow evening", ("Shanty Night",)),
        ("anything happening this weekend?", ("Kite Fair",)),
        ("are there any concerts", ("Shanty Night",)),
        ("what's on at Quillon Hall", ("Shanty Night", "Kite Fair")),
        ("what's on tomorrow afternoon", ()),
    ],
)
def test_events_are_found_by_date_kind_and_venue_and_past_ones_never(ask, question, events):
    assert ask(question).about == events


def test_an_event_says_when_and_where(ask):
    reply = ask("when does Shanty Night start")
    assert reply.answer == "Tomorrow at 19:30"
    assert "Quillon Hall" in reply.detail


def test_a_named_event_is_found_however_far_off_and_then_has_its_year(ask):
    assert "March 2027" in ask("when is Shanty Night", at="2024-01-10T11:00").answer


def test_an_event_that_is_over_has_no_date_to_come(ask):
    assert "no date" in ask("when is Shanty Night", at="2028-01-10T11:00").detail


def test_nothing_is_said_to_be_on_by_an_untrusted_clock(ask):
    assert ask("what's on today", trusted=False).kind == "unknown"
