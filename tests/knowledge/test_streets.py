import random
from itertools import pairwise

import pytest

from firmware_app.knowledge.streets import pack, unpack
from firmware_app.messages import Point


@pytest.mark.parametrize("start", [Point(60.17, 24.94), Point(-33.45, -70.66), Point(0, 0)])
def test_a_course_keeps_its_corners_and_its_length_across_tiles(start):
    rng, line = random.Random(0), [start]
    for _ in range(20):
        line.append(Point(*(each + rng.uniform(-0.01, 0.01) for each in line[-1])))
    ranks, runs = zip(*(run for each in pack([(2, line)]) for run in unpack(each)), strict=True)
    assert set(ranks) == {2}
    assert all(min(corner.metres_to(p) for run in runs for p in run) < 2 for corner in line)

    def length(run):
        return sum(a.metres_to(b) for a, b in pairwise(run))

    assert sum(map(length, runs)) == pytest.approx(length(line), rel=0.01)


def test_a_straight_street_is_kept_as_its_ends():
    (course,) = pack([(1, [Point(60.171 + step / 1e5, 24.941) for step in range(100)])])
    assert [len(run) for _, run in unpack(course)] == [2]
