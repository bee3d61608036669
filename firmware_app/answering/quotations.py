"""Looks up what the operator has added: a column of their own, or their answer to a question."""

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.notices import is_offered
from firmware_app.knowledge.records import COLUMN
from firmware_app.messages import Entity
from firmware_app.messages.findings import Finding, Gap, Missing, Quotation


def own_column(inquiry: Inquiry, subject: Entity, column: str) -> Finding:
    label = column.removeprefix(COLUMN)
    for fact in inquiry.knowledge.facts(subject.id, column):
        inquiry.cite(fact.source, fact.date)
        return Quotation(str(fact.value), subject, label)
    return Gap(Missing.FACT, subject=subject, attribute=label)


def own_answer(inquiry: Inquiry, answer_id: str) -> Finding:
    knowledge = inquiry.knowledge
    entry = knowledge.entity(answer_id)
    if not entry or not is_offered(knowledge, inquiry.situation, entry):
        return Gap(Missing.SUBJECT)
    here = inquiry.situation.site.point
    branches = filter(None, (knowledge.entity(str(e)) for e in inquiry.stored(entry, "about")))
    inquiry.subjects += sorted(branches, key=lambda each: here.metres_to(each.point or here))[:1]
    (fact,) = knowledge.facts(answer_id, "answer")
    inquiry.cite(fact.source, fact.date)
    return Quotation(str(fact.value))
