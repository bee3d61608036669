import cmath

import pytest

from firmware_app.messages import Point
from firmware_app.messages.sketch import Pin, Road, Sketch


@pytest.fixture(scope="session")
def way():
    """To a place in the north-east of an invented grid of streets."""
    turn, steps = cmath.rect(1, 0.2), range(-480, 481, 80)
    roads = [
        Road(1 + (step % 240 == 0), ((step - 500j) * turn * side, (step + 500j) * turn * side))
        for step in steps
        for side in (1, 1j)
    ]
    return Sketch((Pin("Tidewater Museum", 200 + 130j),), Point(53.27117, -9.04699), tuple(roads))
