"""A document becomes one article, and the operator's answers if it holds questions."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice

from firmware_app.importers.documents.blocks import Block, Part
from firmware_app.importers.documents.questions import answered, question_of, with_question_headings
from firmware_app.importers.documents.sections import sections_of, take_title
from firmware_app.importers.documents.tidying import tidied
from firmware_app.importers.linking import TITLED
from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.answers import answer_record
from firmware_app.importers.subjects import may_name_a_place, world_subject
from firmware_app.knowledge.records import ARTICLE, Dataset, Record
from firmware_app.messages.errors import GuidepostError

_MOST_BLOCKS = 200_000


def read_document(blocks_in: Callable[[Job], Iterable[Block]], job: Job) -> Dataset:
    try:
        found = list(islice(blocks_in(job), _MOST_BLOCKS + 1))
    except RecursionError:
        raise GuidepostError(f"{job.file} is nested too deeply to be read.") from None
    if len(found) > _MOST_BLOCKS:
        raise GuidepostError(f"{job.file} is over the limit of {_MOST_BLOCKS:,} paragraphs.")
    problems = tuple(each.text for each in found if each.part is Part.PROBLEM)
    blocks = list(with_question_headings(tidied([e for e in found if e.part is not Part.PROBLEM])))
    title = take_title(blocks) if len(blocks) > 1 else ""
    sections = [each for each in sections_of(blocks) if not each.lists_contents]
    article = new_article(job, title)
    answers: list[Record] = []
    text = " ".join(each.text for each in blocks)
    names_a_place = cache(lambda heading: may_name_a_place(heading, text, job.surroundings))
    for section, is_answer in zip(sections, answered(sections, title), strict=True):
        if is_answer:
            key = f"{job.source.name}:answer-{len(answers) + 1}"
            answers.append(answer_record(key, question_of(section), " ".join(section.paragraphs())))
            above = [*reversed(section.headings[:-1]), title]
            answers[-1].add("heading", ", ".join(filter(None, above)))
            answers[-1].add(TITLED, *filter(names_a_place, above))
        else:
            article.passages += section.passages()
    if not (article.passages or answers):
        raise GuidepostError(f"{job.file} has no text in it.")
    records = [article, *answers] if article.passages else answers
    return Dataset(
        job.source, records, read=len(article.passages) + len(answers), problems=problems
    )


def new_article(job: Job, title: str) -> Record:
    """What it is about is told by its title or, failing that, by the file's name."""
    article = Record(f"{job.source.name}:article", ARTICLE, title)
    naming = title or job.source.name
    subject = world_subject(naming, job.surroundings)
    if subject != job.surroundings.town:
        article.add(TITLED, naming)
    return article.add("about", subject.id if subject else None)
