"""A document becomes one article, and the operator's answers if it holds questions."""

from collections.abc import Callable, Iterable
from itertools import islice

from firmware_app.importers.documents.blocks import Block
from firmware_app.importers.documents.questions import answered, question_of, with_question_headings
from firmware_app.importers.documents.sections import sections_of, take_title
from firmware_app.importers.documents.tidying import tidied
from firmware_app.importers.linking import TITLED
from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.answers import answer_record
from firmware_app.importers.subjects import world_subject
from firmware_app.knowledge.records import Dataset, Prose, Record
from firmware_app.messages.errors import GuidepostError

_MOST_BLOCKS = 200_000


def read_document(blocks_in: Callable[[Job], Iterable[Block]], job: Job) -> Dataset:
    try:
        found = list(islice(blocks_in(job), _MOST_BLOCKS + 1))
    except RecursionError:
        raise GuidepostError(f"{job.file} is nested too deeply to be read.") from None
    if len(found) > _MOST_BLOCKS:
        raise GuidepostError(f"{job.file} is over the limit of {_MOST_BLOCKS:,} paragraphs.")
    blocks = list(with_question_headings(tidied(found)))
    title = take_title(blocks) if len(blocks) > 1 else ""
    sections = sections_of(blocks)
    article = new_article(job, title)
    answers: list[Record] = []
    for section, is_answer in zip(sections, answered(sections, title), strict=True):
        if is_answer:
            key = f"{job.source.name}:answer-{len(answers) + 1}"
            answers.append(answer_record(key, question_of(section), " ".join(section.paragraphs())))
            answers[-1].add(TITLED, *reversed(section.headings[:-1]), title)
        else:
            heading = ": ".join(section.headings)
            article.passages += (Prose(text, heading) for text in section.paragraphs())
    if not (article.passages or answers):
        raise GuidepostError(f"{job.file} has no text in it.")
    records = [article, *answers] if article.passages else answers
    return Dataset(job.source, records, read=len(article.passages) + len(answers))


def new_article(job: Job, title: str) -> Record:
    """What it is about is told by its title or, failing that, by the file's name."""
    article = Record(f"{job.source.name}:article", "article", title)
    naming = title or job.source.name
    return article.add(TITLED, naming).add("about", world_subject(naming, job.surroundings))
