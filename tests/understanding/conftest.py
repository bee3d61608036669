from dataclasses import replace

import pytest

from firmware_app.guide.guide import Guide
from firmware_app.knowledge.building import build
from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.records import Dataset, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Point
from firmware_app.settings.config import Settings, SiteSettings

KIOSK = Point(53.96, -1.08)


def north(metres):
    return Point(KIOSK.lat + metres / 111_195, KIOSK.lon)


@pytest.fixture(scope="session")
def ask_inland(paths, knowledge, tmp_path_factory):
    """A question in an invented town with one street, and with names that mislead."""
    street = Record("inland:street", "street", "Cordwain Street", north(300), 0.3)
    records = [street]

    def venue(name, category, number):
        record = Record(f"inland:{number}", "venue", name, north(10 * number), 0.3)
        record.add("category", *with_broader([category])).add("hours", "Mo-Su 10:00-23:00")
        records.append(record.add("street", street.id).add("address", f"{number} {street.name}"))
        return record

    venue("The Drowning Man", "pub", 20)
    venue("Mayday", "cafe", 30)
    venue("Ambulance", "nightclub", 40)
    venue("Smoke and Fire", "restaurant", 50)
    venue("Old Corn Hall", "castle", 60)
    venue("Glove Museum", "museum", 65)
    venue("Chancery of Japan", "embassy", 70).add(
        "represents", knowledge.having("code", "JP")[0].id
    )
    venue("House of the Shaking Fever", "pub", 90)
    town = replace(paths, home=tmp_path_factory.mktemp("inland"))
    build(town.site_database, [Dataset(Source("inland", "Survey", "2026"), records)])
    settings = Settings(site=SiteSettings(location=KIOSK))
    guide = Guide(town, settings, Knowledge(town.site_database, town.world_database))
    return lambda question: guide.turn(question, Context(), guide.situation(None, True))[0]
