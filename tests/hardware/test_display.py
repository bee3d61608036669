import io

import pytest
from PIL import Image

from firmware_app.hardware.display import Framebuffer, Terminal
from firmware_app.messages import GuidepostError

ORANGE = Image.new("RGB", (3, 2), (255, 128, 0))


@pytest.mark.parametrize(
    ("bits", "pixel"), [(16, b"\x00\xfc"), (24, b"\x00\x80\xff"), (32, b"\x00\x80\xff\xff")]
)
def test_a_framebuffer_gets_its_own_pixel_format_and_stride(tmp_path, bits, pixel):
    for name, text in {"virtual_size": "3,2", "stride": 16, "bits_per_pixel": bits}.items():
        (tmp_path / name).write_text(f"{text}\n")
    device = tmp_path / "fb0"
    device.touch()
    display = Framebuffer(device, tmp_path)
    display.show(ORANGE, "")
    assert display.size == (3, 2)
    assert device.read_bytes() == (pixel * 3).ljust(16, b"\0") * 2


def test_a_missing_framebuffer_names_the_device_and_the_remedy(tmp_path):
    with pytest.raises(GuidepostError, match=r"fb3.*display\.framebuffer"):
        Framebuffer(tmp_path / "fb3", tmp_path)


def test_the_terminal_prints_the_same_words_only_once():
    stream = io.StringIO()
    terminal = Terminal((320, 240), stream)
    for text in ("Listening\nwhere", "Listening\nwhere", "Listening\nwhere is"):
        terminal.show(ORANGE, text)
    lines = stream.getvalue().splitlines()
    assert [line.strip("│ ") for line in lines[1::3]] == ["where", "where is"]
    assert len(set(map(len, lines))) == 1
