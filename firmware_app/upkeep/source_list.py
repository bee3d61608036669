"""What a home knows, and what its operator should be warned of."""

import json
import shlex
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from firmware_app.knowledge.records import Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import DamagedAssetError, Point
from firmware_app.settings.config import load_settings
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import (
    DEFAULTS,
    WORLD,
    Listing,
    imported_database,
    read_catalogue,
)
from firmware_app.upkeep.sources import open_knowledge

_OLD = timedelta(days=730)
_SOON = timedelta(days=30)
_FAR_M = 25_000


@dataclass(frozen=True)
class Summary:
    source: str
    entries: int
    date: str
    credit: str
    warnings: tuple[str, ...] = ()


def settled_knowledge(paths: Paths) -> Knowledge:
    """Finishes a change that was cut short, and follows a new town or time zone."""
    open_knowledge(paths)
    with locked(paths.home):
        assembly, listings = Assembly(paths), read_catalogue(paths).sources
        built_from = _state(open_knowledge(paths)).get("keys", list(map(assembly.key, DEFAULTS)))
        if built_from != list(map(assembly.key, listings)):
            with replacing(paths.site_database) as draft:
                assembly.assemble(listings, imported_database(paths), draft)
    return open_knowledge(paths)


def list_sources(paths: Paths, today: date | None = None) -> list[Summary]:
    """The world, then the site's own."""
    knowledge = settled_knowledge(paths)
    (site, world), state = knowledge.databases, _state(knowledge)
    parts = [Source(*row) for row in world.rows("SELECT * FROM sources ORDER BY name")]
    ((entries,),) = world.rows("SELECT count(*) FROM main.entities")
    summaries = [Summary(WORLD, entries, parts[0].date, ", ".join(each.credit for each in parts))]
    kept = dict(site.rows("SELECT source, kept FROM imports"))
    for listing in sorted(read_catalogue(paths).sources, key=lambda each: each.name):
        name = listing.name
        stated = site.rows("SELECT * FROM sources WHERE name = ?", (name,))
        source = Source(*stated[0]) if stated else Source(name, name, listing.date)
        warnings = _staleness(knowledge, listing, source, today or date.today())
        warnings += state.get("failures", {}).get(name, [])
        if listing.file and not listing.path(paths).exists():
            warnings.append("The kiosk's copy of its file is lost. Add it again, or remove it.")
        entries = kept.get(name, 0) + state.get("counts", {}).get(name, 0)
        summaries.append(Summary(name, entries, source.date, source.credit, tuple(warnings)))
    return summaries


def far_away_warning(paths: Paths) -> str:
    """Of the sources whose nearest place is in another town than the kiosk; empty if none is."""
    here, site = load_settings(paths).site.location, settled_knowledge(paths).databases[0]
    query = (
        "SELECT lat, lon FROM entities WHERE id > ?1 || ':' AND id < ?1 || ';' AND lat NOTNULL"
        " ORDER BY abs(lat - ?2) + abs(lon - ?3) LIMIT 1"
    )
    far = {
        listing.name: Point(*row)
        for listing in read_catalogue(paths).sources
        for row in site.rows(query, (listing.name, *here))
        if here.metres_to(Point(*row)) > _FAR_M
    }
    if not far:
        return ""
    listed = ", ".join(f"{name} ({here.metres_to(far[name]) / 1000:,.0f} km away)" for name in far)
    name, (lat, lon) = next(iter(far.items()))
    return (
        f"Too far from the kiosk's location to be offered as near: {listed}. If the kiosk stands"
        f" there, run `guidepost config set site.location {lat:.4f},{lon:.4f}` with its exact"
        f" position; if not, `guidepost kb remove {shlex.quote(name)}`."
    )


def _staleness(knowledge: Knowledge, listing: Listing, source: Source, today: date) -> list[str]:
    warnings = []
    if expires := listing.options.get("expires"):
        if expires < today.isoformat():
            warnings.append(f"Stale: it expired on {expires}, and is no longer offered.")
        elif expires <= (today + _SOON).isoformat():
            warnings.append(f"It expires on {expires}.")
    if listing.has_events:
        query = (
            "SELECT max(ends) FROM entities JOIN events ON entity = number"
            " WHERE id > ?1 || ':' AND id < ?1 || ';' GROUP BY entity"
        )
        rows = knowledge.databases[0].rows(query, (listing.name,))
        ends = [datetime.fromisoformat(last).date() for (last,) in rows]
        past = sum(day < today for day in ends)
        if ends and past == len(ends):
            warnings.append(f"Stale: all its events are past. The last ended on {max(ends)}.")
        elif past:
            warnings.append(f"{past:,} of its events are past, and are not offered.")
        if ends and today <= max(ends) <= today + _SOON:
            warnings.append(f"Its events run out on {max(ends)}.")
    if source.date < (today - _OLD).isoformat() and not warnings:
        warnings.append("Stale: it is over two years old. Visitors are shown its year.")
    return warnings


def _state(knowledge: Knowledge) -> dict[str, Any]:
    """What the last assembly noted. The default town, only ever copied, has none."""
    try:
        state: dict[str, Any] = json.loads(
            knowledge.databases[0].rows("SELECT json FROM state")[0][0]
        )
    except DamagedAssetError:
        return {}
    return state
