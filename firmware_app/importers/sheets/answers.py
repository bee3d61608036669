"""A sheet of the operator's own questions and answers."""

from collections.abc import Iterator

from firmware_app.importers.sheets.cells import without_markup
from firmware_app.importers.sheets.table import Table
from firmware_app.knowledge.records import Prose, Record

_FIELDS = ("question", "answer", "place")
_LONGEST_QUESTION = 500  # characters


def read_answers(table: Table) -> Iterator[Record]:
    for row in table.rows:
        question, answer, place = (without_markup(table.cell(row, field)) for field in _FIELDS)
        if not (question and answer) or len(question) > _LONGEST_QUESTION:
            cause = "refused: it needs a short question and an answer"
            table.problems.add(cause, row.number, question or answer)
            continue
        key = f"{table.job.source.name}:{table.name}answer-{row.number}"
        is_the_town = place.casefold() == table.job.surroundings.town.name.casefold()
        yield answer_record(key, question, answer).add("about", "" if is_the_town else place)


def answer_record(key: str, question: str, answer: str) -> Record:
    record = Record(key, "answer", "", passages=[Prose(answer, question)])
    return record.add("question", question).add("answer", answer)
