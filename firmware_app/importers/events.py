"""What events have in common, whether they come from a sheet or a calendar."""

from datetime import datetime, timedelta

from firmware_app.importers.naming import add_spoken_names
from firmware_app.importers.reading import Job, Problems
from firmware_app.knowledge.records import Record

Times = list[tuple[datetime, datetime]]

_PRIOR = 0.35
_MOMENT = timedelta(minutes=1)


def finish_event(event: Record, venue: str) -> Record:
    """The venue is a name until the sources are joined. No end is made up for an event."""
    event.prior = _PRIOR
    event.times = [(starts, max(ends, starts + _MOMENT)) for starts, ends in event.times]
    add_spoken_names(event)
    return event.add("venue", venue)


def note_if_over(times: Times, job: Job, problems: Problems, row: int, name: str) -> None:
    now = datetime.now(job.surroundings.timezone).replace(tzinfo=None)
    if all(ends < now for _, ends in times):
        problems.add("already over, so not offered", row, name)
