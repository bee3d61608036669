import os
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import remove_source, undo
from firmware_app.upkeep.source_list import list_sources
from firmware_app.upkeep.sources import open_knowledge, rebuild_site

EXAMPLES = KB_DIR / "examples"
TOWN = Path(__file__).parents[1] / "importers" / "osm" / "town.osm"


def has_viewpoints(paths):
    return len(open_knowledge(paths).having("category", "viewpoint"))


def test_a_radius_keeps_only_the_kiosks_area(new_home):
    extract = new_home.downloads / "helsinki" / "Helsinki.osm.pbf"
    (report,) = add_sources(new_home, [extract], options={"radius_km": 0.15})
    assert 20 < report.kept < 500


@pytest.mark.parametrize(("name", "cause"), [("world", "built in"), ("oslo", "world, helsinki")])
def test_only_a_source_of_the_site_can_be_removed(new_home, name, cause):
    with pytest.raises(GuidepostError, match=cause):
        remove_source(new_home, name)


def test_two_updates_at_once_both_arrive(sources, small_town):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: add_sources(small_town, [TOWN], name=name), ["one", "two"]))
    assert sources(small_town) == ["world", "one", "town", "two"]


def test_an_update_killed_at_any_step_leaves_the_old_data_or_the_new(example_home):
    for step in count():
        if not (child := os.fork()):
            steps = count()
            os.fsync = lambda _, steps=steps, step=step: next(steps) == step and os._exit(9)
            with suppress(BaseException):
                add_sources(example_home, [EXAMPLES / "viewpoints.geojson"])
            os._exit(0)
        finished = not os.waitpid(child, 0)[1]
        assert has_viewpoints(example_home) in (0, 2) and open_knowledge(example_home).named(
            ["cafe marrowby"]
        )
        listed = "viewpoints" in [each.source for each in list_sources(example_home)]
        assert has_viewpoints(example_home) == 2 * listed
        if finished:
            break
        if listed:
            undo(example_home)
    assert step > 5 and listed


def test_a_full_disk_leaves_the_old_data(example_home):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, usual[1]))
    try:
        with pytest.raises(GuidepostError, match="Cannot write"):
            add_sources(example_home, [EXAMPLES / "viewpoints.geojson"])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert len(list_sources(example_home)) == 4 and not has_viewpoints(example_home)


def test_a_source_whose_kept_file_is_lost_can_still_be_removed(sources, small_town):
    shutil.rmtree(small_town.home / "sources")
    with pytest.raises(GuidepostError, match="kb remove town"):
        rebuild_site(small_town)
    remove_source(small_town, "town")
    assert sources(small_town) == ["world"]


def test_a_source_is_removed_by_the_name_of_its_file_too(small_town):
    assert remove_source(small_town, "Town.osm") == "town"
