"""Makes the site's database: the sources, joined, and then the corrections on a copy of that.

So a correction never reads or joins the sources again, and a new file reads only itself.
"""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from firmware_app.guide.site import locate_site
from firmware_app.importers.joining import join
from firmware_app.importers.reading import Surroundings
from firmware_app.knowledge.building import fill, writing
from firmware_app.knowledge.corrections import Correction
from firmware_app.knowledge.editing import Editor
from firmware_app.knowledge.records import Dataset
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import SiteSettings, load_settings
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.catalogue import DEFAULTS, Listing, imported_database
from firmware_app.upkeep.import_cache import key_of, recall, store, stored_keys
from firmware_app.upkeep.imports import read_listed


def build_default_site(paths: Paths) -> None:
    """Set-up builds this once, so that each new home only copies it."""
    assembly = Assembly(paths, SiteSettings())
    datasets = {
        assembly.key(each): read_listed(paths, each, assembly.surroundings) for each in DEFAULTS
    }
    _build_imported(paths.default_site_database, datasets)


class Assembly:
    def __init__(self, paths: Paths, site: SiteSettings | None = None) -> None:
        self._paths = paths
        site, world = site or load_settings(paths).site, Knowledge(paths.world_database)
        self.surroundings = Surroundings(world, site.location, locate_site(site, world).timezone)
        self._fresh: dict[str, Dataset] = {}
        self.failures: dict[str, dict[Correction, str]] = {}  # by source
        self.required: Correction | None = None  # the change is refused if this one fails

    def key(self, listing: Listing) -> str:
        return key_of(listing, self.surroundings)

    def offer(self, listing: Listing, dataset: Dataset) -> None:
        """Of a source that has just been read."""
        self._fresh[self.key(listing)] = dataset

    def assemble(self, listings: Sequence[Listing], imported: Path, draft: Path) -> None:
        """`imported` is rebuilt if the sources have changed."""
        correcting = [self._read(each) for each in reversed(listings) if each.has_corrections]
        base = self._imported([each for each in listings if each.has_records], imported)
        shutil.copyfile(base, draft)
        with writing(draft) as connection:
            if correcting:
                from firmware_app.upkeep.corrector import Corrector

                world = self._paths.world_database
                editor = Editor(connection, world)
                corrector = Corrector(editor, Knowledge(base, world), self.surroundings)
                self.failures = {each.source.name: corrector.apply(each) for each in correcting}
            for failed in self.failures.values():
                if self.required and self.required in failed:
                    raise GuidepostError(failed[self.required])
            counts = {each.source.name: len(each.corrections) for each in correcting}
            failures = {name: describe_failures(each) for name, each in self.failures.items()}
            state = {"keys": list(map(self.key, listings)), "counts": counts, "failures": failures}
            connection.execute("CREATE TABLE state AS SELECT ? AS json", (json.dumps(state),))

    def _imported(self, listings: list[Listing], target: Path) -> Path:
        keys = list(map(self.key, listings))
        caches = (imported_database(self._paths), self._paths.default_site_database)
        for cache in caches:
            if stored_keys(cache) == keys:
                return cache
        datasets = {}
        for key, listing in zip(keys, listings, strict=True):
            recalled = (recall(cache, key) for cache in caches if key not in self._fresh)
            datasets[key] = next(filter(None, recalled), None) or self._read(listing)
        _build_imported(target, datasets)
        return target

    def _read(self, listing: Listing) -> Dataset:
        fresh = self._fresh.get(self.key(listing))
        return fresh or read_listed(self._paths, listing, self.surroundings)


def describe_failures(failures: dict[Correction, str]) -> list[str]:
    return [f"Not applied: {each.action} {each.place!r}. {why}" for each, why in failures.items()]


def _build_imported(target: Path, datasets: dict[str, Dataset]) -> None:
    with replacing(target) as draft, writing(draft) as connection:
        store(connection, datasets)
        fill(connection, join(list(datasets.values())))
