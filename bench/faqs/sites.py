"""Invented sites, each a folder of FAQs and of model-written, model-labelled questions to them."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.faqs.kiosk import Kiosk
from firmware_app.messages import Context, Point
from firmware_app.settings.config import SiteSettings

SITES = Path(__file__).parent / "sites"
MANNERS = ("everyday", "oblique")  # an oblique question avoids the FAQ's words, or nearly misses
_SITE = SiteSettings(location=Point(53.2735, -9.05))


def questions(folder):
    """Each with its kiosk, its manner, its context and the FAQ that answers it, if one does."""
    for site in sorted(folder.iterdir()):
        with TemporaryDirectory() as home:
            kiosk = Kiosk(Path(home), [site / "places.csv", site / "faq.csv"], _SITE)
            for manner in MANNERS:
                with (site / f"{manner}.csv").open(encoding="utf-8") as file:
                    for row in csv.DictReader(file):
                        context = kiosk.speaking_of(row["place"]) if row["place"] else Context()
                        yield kiosk, manner, row["asked"], context, row["faq"]
