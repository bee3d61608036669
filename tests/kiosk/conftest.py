import pytest

from firmware_app.kiosk.desk import Desk
from firmware_app.settings.config import Settings


@pytest.fixture(scope="package")
def desk(paths, knowledge):
    return Desk(paths, Settings(), knowledge)
