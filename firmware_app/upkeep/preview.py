"""What the kiosk would say of a source that has not been added yet."""

from pathlib import Path

from firmware_app.dialogue.wording import Wording
from firmware_app.guide.guide import Guide
from firmware_app.knowledge.records import COLUMN, Dataset, Record
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Context
from firmware_app.settings.config import load_settings
from firmware_app.settings.paths import ENGLISH_DIR, Paths

_MOST_SAMPLES = 5
_RECORDS_TRIED = 500


def questions_about(dataset: Dataset) -> list[str]:
    """One of each form that the source can answer, about different things where possible."""
    words = Wording(ENGLISH_DIR, Terms(ENGLISH_DIR))
    questions: dict[str, str] = {}
    for record in dataset.records[:_RECORDS_TRIED]:
        questions |= [pair for pair in _questions(record, words) if pair[0] not in questions][:2]
    return list(questions.values())[:_MOST_SAMPLES]


def sample_answers(paths: Paths, site: Path, questions: list[str]) -> list[dict[str, str]]:
    guide = Guide(paths, load_settings(paths), Knowledge(site, paths.world_database))
    situation = guide.situation(None, clock_trusted=True)
    replies = (guide.turn(question, Context(), situation)[0] for question in questions)
    return [{"question": r.heard, "answer": r.answer, "detail": r.detail} for r in replies]


def _questions(record: Record, words: Wording) -> list[tuple[str, str]]:
    """Each with its form."""
    forms = words.table("samples")
    if record.kind == "answer":
        return [] if "about" in record.facts else [(record.id, str(record.values("question")[0]))]
    if record.kind == "event":
        return [("event", forms["event"].format(name=record.name))]
    if record.kind != "venue":
        return []
    if not record.name:
        category = words.terms.word("category", str(record.values("category")[0]))
        return [("nearest", forms["nearest"].format(category=category))]
    columns = [each.removeprefix(COLUMN) for each in record.facts if each.startswith(COLUMN)]
    asked = [
        "location",
        *(each for each in ("hours", "phone", "wheelchair") if each in record.facts),
    ]
    return [
        *((form, forms[form].format(name=record.name)) for form in asked),
        *(("column", forms["column"].format(name=record.name, label=each)) for each in columns[:1]),
    ]
