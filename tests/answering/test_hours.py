from datetime import datetime

import pytest

from firmware_app.answering.schedule import read_schedule


@pytest.mark.parametrize(
    ("question", "at", "answer"),
    [
        ("is the Tidewater Museum open?", "2027-03-10T11:00", "Yes, open until 20:00"),
        ("is the Tidewater Museum open?", "2027-03-10T20:00", "No, closed"),
        ("is the Tidewater Museum closed on Mondays", "2027-03-10T11:00", "Yes, closed on Monday"),
        (
            "when does the Tidewater Museum open tomorrow",
            "2027-03-12T11:00",
            "Opens at 11:00 tomorrow",
        ),
        ("when does the Tidewater Museum open", "2027-03-10T21:00", "Opens at 10:00 tomorrow"),
        ("is the Tidewater Museum open this evening", "2027-03-12T11:00", "No, closed"),
        ("is the Lace Museum open", "2027-03-10T11:00", "No, closed today"),
        ("is the Lace Museum open in July", "2027-03-10T11:00", "Yes"),
        ("when does Nightjar Pharmacy close", "2027-03-10T11:00", "Open 24 hours"),
    ],
)
def test_hours_are_told_for_the_time_asked(ask, question, at, answer):
    assert ask(question, at=at).answer.startswith(answer)


def test_saturday_night_runs_into_sunday_though_sunday_has_its_own_hours(ask):
    assert (
        ask("is the Drowned Bell still open", at="2027-03-14T02:00").answer
        == "Yes, open until 03:00"
    )
    assert ask("is the Drowned Bell still open", at="2027-03-15T02:00").answer.startswith("No")


def test_days_listed_with_a_space_share_their_hours(ask):
    assert ask("is the Tidewater Museum open", at="2027-03-09T07:00").answer.startswith("No")


def test_a_closed_place_says_when_it_next_opens(ask):
    assert "1 May at 09:00" in ask("is the Lace Museum open today").detail


def test_a_public_holiday_brings_a_warning(ask):
    assert "public holiday" in ask("when does Orlo's open", at="2027-12-25T11:00").detail
    assert "public holiday" not in ask("when does Orlo's open").detail


def test_hours_that_are_not_times_are_never_called_open(ask):
    reply = ask("is the Verrick Gallery open")
    assert reply.kind == "unknown"
    assert "by appointment" in reply.detail


def test_an_untrusted_clock_gives_the_week_and_no_verdict(ask):
    reply = ask("is Marrable's Pharmacy open now", trusted=False)
    assert reply.answer == "Opening hours"
    assert "Monday to Saturday 09:00 to 18:00; Sunday closed" in reply.detail


def test_a_named_weekday_needs_no_clock(ask):
    assert ask("is Marrable's Pharmacy open on Sunday", trusted=False).answer.startswith("No")


def test_an_untrusted_clock_cannot_pick_the_season(ask):
    assert ask("is the Lace Museum open on Sunday", trusted=False).kind == "unknown"


def test_a_fallback_that_is_only_a_remark_opens_nothing(town_guide):
    situation = town_guide.situation(datetime(2027, 3, 13, 19, 36), True)
    schedule = read_schedule('Mo-Fr 08:00-16:00 || "on appointment"', situation.site)
    assert not schedule.is_open(situation.now)
    assert f"{schedule.next_span(situation.now).opens:%a %H:%M}" == "Mon 08:00"
