from datetime import datetime

import pytest

from firmware_app.settings.paths import KB_DIR


def test_a_calendar_repeats_but_for_its_exceptions_and_ends_exclusively(read):
    stories, regatta = read((KB_DIR / "examples/calendar.ics").read_bytes(), "a.ics").records
    assert [starts.day for starts, _ in stories.times] == [2, 23]
    assert regatta.times == [(datetime(2030, 6, 1), datetime(2030, 6, 3))]


def test_an_endless_repeat_in_a_dead_calendar_ends_and_is_reported(read):
    lines = "BEGIN:VCALENDAR BEGIN:VEVENT UID:a DTSTAMP:20150101T000000Z DTSTART:20150103T100000"
    rest = " RRULE:FREQ=WEEKLY SUMMARY:Market END:VEVENT END:VCALENDAR"
    dataset = read((lines + rest).replace(" ", "\n"), "a.ics")
    assert dataset.records[0].times[-1][0].year < 2018
    assert "repeats for ever" in dataset.problems[0]


def test_only_a_fault_in_its_dates_refuses_an_event(read):
    event = "BEGIN:VEVENT\nUID:{0}\nSUMMARY:{0}\nDTSTART:20300101T100000\n{1}\nEND:VEVENT\n".format
    events = event("Fair", "GEO:60,1;24,9") + event("Gig", "DTEND:late")
    dataset = read(f"BEGIN:VCALENDAR\n{events}END:VCALENDAR", "a.ics")
    assert ([each.name for each in dataset.records], dataset.refused) == (["Fair"], 1)


@pytest.mark.parametrize("mark", ["CLASS:PRIVATE", "CLASS:CONFIDENTIAL", "STATUS:CANCELLED"])
def test_a_private_or_cancelled_event_is_left_out(read, mark):
    event = f"BEGIN:VEVENT\nSUMMARY:Dentist\nDTSTART:20300101T100000\n{mark}\nEND:VEVENT"
    dataset = read(f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR", "a.ics")
    assert (dataset.records, dataset.refused) == ([], 1)
