"""The operator's own questions and answers, read only as far as one question needs them."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from firmware_app.knowledge.database import Database

_COLUMNS = "e.id, q.value, a.value, coalesce(h.value, ''), coalesce(t.value, '')"
_TABLES = (
    "entities e CROSS JOIN facts q ON q.entity = e.number AND q.attribute = 'question'"
    " CROSS JOIN facts a ON a.entity = e.number AND a.attribute = 'answer'"
    " LEFT JOIN facts h ON h.entity = e.number AND h.attribute = 'heading'"
    " LEFT JOIN facts t ON t.entity = e.number AND t.attribute = 'town'"
)


class Answer(NamedTuple):
    id: str
    question: str
    text: str
    heading: str  # what it stood under in its document
    town: str  # the id of the city that it holds for, if it is the default town's
    about: str  # the id that it was found by; empty if it holds for the whole site


def answers_about(site: Database, ids: Iterable[str]) -> list[Answer]:
    query = (
        f"SELECT {_COLUMNS}, b.value FROM facts b CROSS JOIN {_TABLES} WHERE b.entity = e.number"
        " AND b.attribute = 'about' AND b.value IN (SELECT value FROM json_each(?))"
    )
    return list(map(Answer._make, site.rows(query, (json.dumps(list(ids)),))))


def general_answers(site: Database) -> list[Answer]:
    query = (
        f"SELECT {_COLUMNS}, '' FROM {_TABLES} WHERE e.kind = 'answer'"
        " AND NOT EXISTS (SELECT 1 FROM facts WHERE entity = e.number AND attribute = 'about')"
    )
    return list(map(Answer._make, site.rows(query)))
