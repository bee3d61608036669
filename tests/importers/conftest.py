import pytest

from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import Listing
from firmware_app.upkeep.imports import read_file


@pytest.fixture
def read(paths, tmp_path):
    """Writes a file and imports it."""

    def write_and_read(content, name="list.csv", **options):
        file = tmp_path / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        listing = Listing(file.stem, date="2027-01-01", options=options)
        return read_file(file, listing, Assembly(paths).surroundings)

    return write_and_read
