from datetime import datetime

import pytest

from firmware_app.guide.sketching import sketch
from firmware_app.messages import Context


def sketch_of(guide, *questions):
    context, situation = Context(), guide.situation(datetime(2027, 3, 10, 11), True)
    for question in questions:
        reply, context = guide.turn(question, context, situation)
    return sketch(reply, context, guide.knowledge, situation.site.point, None)


def test_a_place_is_pinned_where_it_lies_though_the_town_has_no_map(town_guide):
    found = sketch_of(town_guide, "where is the Tidewater Museum")
    assert found.pins == (("Tidewater Museum", pytest.approx(300, abs=2)),)
    assert (found.roads, found.from_here) == ((), True)


def test_the_streets_of_an_extract_pass_by_the_kiosk_and_the_place(guide):
    found = sketch_of(guide, "where is the nearest pharmacy")
    corners = [corner for road in found.roads for corner in road.course]
    assert {road.rank for road in found.roads} == {0, 1, 2}
    for spot in (0, found.pins[0].offset):
        assert min(abs(corner - spot) for corner in corners) < 60


def test_directions_from_another_place_are_known_as_such(town_guide):
    assert not sketch_of(
        town_guide, "how far is the Lace Museum from the Tidewater Museum"
    ).from_here


@pytest.mark.parametrize(
    "then", ["thank you", "what is the capital of Peru", "where is the Eiffel Tower", "help, fire"]
)
def test_the_last_place_is_not_drawn_beside_other_replies(town_guide, then):
    assert sketch_of(town_guide, "where is the Tidewater Museum", then) is None
