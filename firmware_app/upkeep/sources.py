"""Opening a home's knowledge. Quick to import, since every question starts here."""

import shutil
from dataclasses import dataclass

from firmware_app.knowledge.database import is_sound
from firmware_app.knowledge.records import Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.catalogue import DEFAULTS, default_site, read_catalogue


@dataclass(frozen=True)
class Summary:
    source: str
    entries: int
    date: str
    credit: str


def open_knowledge(paths: Paths) -> Knowledge:
    """A new home is given its default sources first."""
    if not paths.site_database.exists():
        rebuild_site(paths)
    return Knowledge(paths.site_database, paths.world_database)


def rebuild_site(paths: Paths) -> None:
    """Make the site database anew from the home's files, whatever state it is in."""
    with locked(paths.home):
        listings = read_catalogue(paths)
        if listings == DEFAULTS and is_sound(default_site(paths)):
            with replacing(paths.site_database) as draft:
                shutil.copyfile(default_site(paths), draft)
        else:
            from firmware_app.upkeep.site import build_site, read_listed

            build_site(paths.site_database, [read_listed(paths, each) for each in listings])


def list_sources(paths: Paths) -> list[Summary]:
    """The world, then the site's own, as the kiosk now has them."""
    summaries = []
    for database in reversed(open_knowledge(paths).databases):
        sources = [Source(*row) for row in database.rows("SELECT * FROM sources ORDER BY name")]
        for name, _, date in sources:
            if "/" not in name:  # world/factbook is a part of world
                parts = [each.credit for each in sources if each.name.partition("/")[0] == name]
                counting = "SELECT count(*) FROM entities WHERE instr(id, ?) = 1"
                ((entries,),) = database.rows(counting, (f"{name}:",))
                summaries.append(Summary(name, entries, date, ", ".join(parts)))
    return summaries
