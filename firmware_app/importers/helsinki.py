"""The visitor FAQ that comes with the default town."""

from dataclasses import replace

from firmware_app.importers.formats import format_of
from firmware_app.importers.reading import Job
from firmware_app.knowledge.records import Dataset, Source
from firmware_app.settings.paths import KB_DIR

_FAQ = Source("helsinki/faq", "Guidepost's model-written FAQ", "2027")
_FILE = KB_DIR / "helsinki" / "faq.csv"


def with_faq(town: Dataset, job: Job) -> Dataset:
    """Each answer names its city, so a kiosk that is moved does not give them for another."""
    spot = next(record.point for record in town.records if record.point)
    city = job.surroundings.world.locate(spot)
    answers = format_of(_FILE).read(replace(job, file=_FILE)).records
    for record in answers:
        record.passages.clear()  # prose would be quoted wherever the kiosk stands
        for attribute, facts in record.facts.items():
            record.facts[attribute] = [fact._replace(source=_FAQ.name) for fact in facts]
        record.add("town", city.id)
    return replace(town, records=[*town.records, *answers], cited=(*town.cited, _FAQ))
