"""Cutting the kiosk's own area out of the extract of a region or a country."""

from functools import partial
from pathlib import Path
from typing import Any

import osmium
from osmium.filter import IdFilter, KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY

from firmware_app.importers.osm.classifying import keys_of_interest
from firmware_app.importers.osm.elements import (
    DATE_HEADER,
    objects_in,
    opened,
    stated_date,
    unreadable_as_error,
)
from firmware_app.messages.errors import GuidepostError
from firmware_app.messages.places import Point


def clip(path: Path, centre: Point, radius_km: float, folder: Path) -> Path:
    """A smaller extract, written in `folder`. Positions are indexed there too, not in memory."""
    file, wanted = opened(path), KeyFilter(*keys_of_interest())
    index = osmium.index.create_map(f"sparse_file_array,{folder / 'positions'}")
    locations = osmium.NodeLocationsForWays(index)
    locations.ignore_errors()
    kept = osmium.IdTracker()
    objects = partial(objects_in, file)

    def is_near(node: Any) -> bool:
        spot = node.location
        return bool(spot.valid()) and centre.metres_to(Point(spot.lat, spot.lon)) <= radius_km * 1e3

    def near_ways(test: Any) -> list[int]:
        ways = objects(WAY, test, locations)
        return [
            w.id for w in ways if len(w.nodes) and (is_near(w.nodes[0]) or is_near(w.nodes[-1]))
        ]

    with unreadable_as_error(path):
        nodes = [node.id for node in objects(NODE, locations, wanted) if is_near(node)]
        ways = near_ways(wanted)
        outlines = {
            member.ref: relation.id
            for relation in objects(RELATION, TagFilter(("type", "multipolygon")), wanted)
            for member in relation.members
            if member.type == "w" and member.ref > 0
        }
        if not nodes and not ways:
            raise GuidepostError(
                f"{path} has nothing within {radius_km:g} km of the kiosk. First run"
                " `guidepost config set site.location LAT,LON`, or give a larger --radius."
            )
        areas = {outlines[way] for way in near_ways(IdFilter(outlines))}
        for add, ids in ((kept.add_node, nodes), (kept.add_way, ways), (kept.add_relation, areas)):
            for each in ids:
                if each > 0:  # an editor's unsaved objects cannot be tracked
                    add(each)
        kept.complete_backward_references(file, relation_depth=1)
        header = osmium.io.Header()
        if date := stated_date(file):
            header.set(DATE_HEADER, date)
        clipped = folder / "clipped.osm.pbf"
        with osmium.SimpleWriter(clipped, header=header) as writer:
            osmium.apply(osmium.io.Reader(file), kept.id_filter(), writer)
    return clipped
