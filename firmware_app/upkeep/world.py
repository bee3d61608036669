"""Building the world database, which every home shares."""

from firmware_app.importers.world.joining import read_world
from firmware_app.knowledge.building import build
from firmware_app.settings.paths import Paths


def build_world(paths: Paths) -> None:
    build(paths.world_database, [read_world(paths.downloads)])
