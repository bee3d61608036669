"""What an operator says about one thing, which overrides every source."""

from typing import NamedTuple

ACTIONS = ("fix", "add", "alias", "hide", "notice", "answer")


class Correction(NamedTuple):
    """One row of a sheet of corrections. All is text, so that it can be written back."""

    action: str
    place: str  # its name
    field: str = ""  # what a fix changes; an answer's question
    value: str = ""  # the new value, other name, notice or answer
    hours: str = ""  # while a notice lasts
    pronunciation: str = ""  # of an alias, spelt as in English
    starts: str = ""  # a notice's first day, ISO 8601
    ends: str = ""  # and its last
    # Which of several namesakes. A new import may change the id, but hardly the other two.
    id: str = ""
    position: str = ""
    kind: str = ""
