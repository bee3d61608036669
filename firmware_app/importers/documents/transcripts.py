"""The transcript of a recorded guide, a paragraph to a line."""

from firmware_app.importers.documents.article import new_article
from firmware_app.importers.reading import Job
from firmware_app.knowledge.records import Dataset, Prose


def read_transcript(job: Job) -> Dataset:
    article = new_article(job, "")
    article.passages += (Prose(line, spoken=True) for line in job.text().splitlines() if line)
    return Dataset(job.source, [article], read=len(article.passages))
