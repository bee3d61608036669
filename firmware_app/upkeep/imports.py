"""Reading one source, with what the operator has said of it."""

from pathlib import Path

from firmware_app.importers.formats import format_of
from firmware_app.importers.helsinki import with_faq
from firmware_app.importers.reading import Job, Options, Surroundings
from firmware_app.knowledge.records import ARTICLE, Dataset, Source
from firmware_app.messages import DamagedAssetError, GuidepostError
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.catalogue import DEFAULTS, Listing


def read_file(file: Path, listing: Listing, surroundings: Surroundings) -> Dataset:
    try:
        options = Options(**listing.options)
    except TypeError:
        raise GuidepostError(f"The options of {listing.name} are damaged.") from None
    source = Source(listing.name, options.credit or listing.name.replace("_", " "), listing.date)
    job = Job(file, source, options, surroundings)
    dataset = format_of(file).read(job)
    if listing in DEFAULTS:
        dataset = with_faq(dataset, job)
    for record in dataset.records if options.expires else ():
        record.add("expires", options.expires)
    return dataset


def read_listed(paths: Paths, listing: Listing, surroundings: Surroundings) -> Dataset:
    try:
        return read_file(listing.path(paths), listing, surroundings)
    except GuidepostError as error:
        if not listing.file:
            raise DamagedAssetError(listing.path(paths)) from error
        remedy = f"Add it again, or run `guidepost kb remove {listing.name}`."
        raise GuidepostError(f"The source {listing.name}: {error} {remedy}") from error


def entries_in(dataset: Dataset) -> int:
    """A document counts as its paragraphs, unless it comes with a list of places."""
    articles = [each for each in dataset.records if each.kind == ARTICLE]
    has_places = any(each.kind == "venue" for each in dataset.records)
    paragraphs = 0 if has_places else sum(len(each.passages) for each in articles)
    return len(dataset.records) - len(articles) + paragraphs
