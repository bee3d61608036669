"""One contract for every display. Only the bus is faked: behind it is the controller's memory."""

import errno
import gc
import io
import random
import sys
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
import smbus2
from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import Image, ImageDraw

from firmware_app.hardware.display import Brightness, SimulatedDisplay, Terminal, open_display
from firmware_app.hardware.displays.framebuffer import Framebuffer
from firmware_app.hardware.displays.lcd import Lcd
from firmware_app.settings.devices import LCDS, OLEDS, DisplaySettings

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:luma")


class Rig:
    """A display, and what can be seen of it from outside."""

    plugged, sent = True, 0

    def plug(self, plugged):
        self.plugged = plugged
        self.power_up()

    def carry(self, count):
        if not self.plugged:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.sent += count

    def shows(self, image, text):
        turned = image.rotate(-self.degrees, expand=True).convert("RGB")
        return np.array_equal(self.seen(), np.asarray(turned))


class OledRig(Rig):
    def __init__(self, settings, monkeypatch, folder):
        self.paged = settings.kind == "sh1106"
        self.power_up()
        monkeypatch.setattr(smbus2, "SMBus", lambda port: self)
        self.display = open_display(settings, sys.stdout)

    def power_up(self):
        self.memory, self.on, self.contrast = np.full((8, 132), 0x5A, np.uint8), False, 0
        self.columns, self.page, self.column = (0, 127), 0, 0

    def write_i2c_block_data(self, address, register, command):
        self.carry(len(command))
        assert address == 0x3C
        match command:
            case [0x21, left, right, 0x22, page, _] if not self.paged:
                self.columns, self.page, self.column = (left, right), page, left
            case [page, low, high] if self.paged and page >> 4 == 0xB:
                self.page, self.column = page & 7, low | (high & 15) << 4
            case [0x81, level]:
                self.contrast = level
            case [0xAE | 0xAF as switch]:
                self.on = switch == 0xAF

    def i2c_rdwr(self, message):
        self.carry(len(message))
        for byte in bytes(message)[1:]:
            self.memory[self.page, self.column] = byte
            self.column += 1
            if not self.paged and self.column > self.columns[1]:
                self.page, self.column = self.page + 1, self.columns[0]

    def close(self):
        pass

    def seen(self):
        bits = np.unpackbits(self.memory, axis=0, bitorder="little")[:, 2 * self.paged :][:, :128]
        return np.dstack([bits * 255 * self.on] * 3)

    def light(self):
        return self.on * self.contrast


class LcdRig(Rig):
    def __init__(self, settings, monkeypatch, folder):
        self.pins = MockFactory(pin_class=MockPWMPin)
        self.power_up()
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: self))
        monkeypatch.setitem(sys.modules, "RPi", None)  # it does not work on a Pi 5
        self.display = Lcd(settings, lambda: self.pins)

    def power_up(self):
        self.memory, self.on, self.window = np.full((240, 320, 3), 0x5A, np.uint8), False, {}

    def open(self, port, device):
        self.carry(0)

    def writebytes(self, data):
        self.carry(len(data))
        assert len(data) <= 4096
        if not self.pins.pin(24).state:
            self.command, self.data = data[0], bytearray()
            self.on = {0x28: False, 0x29: True}.get(self.command, self.on)
            return
        self.data += bytes(data)
        if self.command in (0x2A, 0x2B):
            first, last = np.frombuffer(bytes(self.data), ">u2")
            self.window[self.command] = slice(first, last + 1)
        elif self.command == 0x2C:
            area = self.memory[self.window[0x2B], self.window[0x2A]]
            if len(self.data) == area.size:
                area[:] = np.frombuffer(bytes(self.data), np.uint8).reshape(area.shape)

    def close(self):
        pass

    def seen(self):
        return self.memory * self.on

    def light(self):
        return self.on * self.pins.pin(12).state


class FramebufferRig(Rig):
    def __init__(self, settings, monkeypatch, folder, bits=16):
        self.device, self.depth = folder / "dev/fb0", bits // 8
        self.stride = 200 * self.depth + 16
        description = folder / "sys/class/graphics/fb0"
        description.mkdir(parents=True)
        self.device.parent.mkdir()
        facts = {"virtual_size": "200,120", "stride": self.stride, "bits_per_pixel": bits}
        for name, text in facts.items():
            (description / name).write_text(f"{text}\n")
        self.power_up()
        self.display = Framebuffer(settings, folder)

    def power_up(self):
        self.device.unlink(missing_ok=True)
        if self.plugged:
            self.device.write_bytes(b"\x5a" * self.stride * 120)

    def seen(self):
        rows = np.fromfile(self.device, np.uint8).reshape(120, self.stride)
        mode = {2: "BGR;16", 3: "BGR", 4: "BGRX"}[self.depth]
        return np.asarray(Image.frombytes("RGB", (200, 120), rows[:, :-16].tobytes(), "raw", mode))

    def light(self):
        return self.seen().max()


class TerminalRig(Rig, io.StringIO):
    def __init__(self, settings, monkeypatch, folder):
        super().__init__()
        self.display = Terminal((320, 240), self)

    def power_up(self):
        self.seek(self.truncate(0))

    def write(self, text):
        self.carry(len(text))
        return super().write(text)

    def shows(self, image, text):
        return all(line in self.getvalue().rpartition("╭")[2] for line in text.split("\n"))


class SimulatedRig(Rig):
    def __init__(self, settings, monkeypatch, folder):
        self.display = SimulatedDisplay((320, 240))

    def power_up(self):
        self.display.fault = "" if self.plugged else "unplugged"

    def shows(self, image, text):
        return (self.display.image, self.display.text) == (image, text)


RIGS = {
    **dict.fromkeys(OLEDS, OledRig),
    **dict.fromkeys(LCDS, LcdRig),
    "framebuffer": FramebufferRig,
    "terminal": TerminalRig,
    "simulated": SimulatedRig,
}
REAL = [*OLEDS, *LCDS, "framebuffer"]
every_display = pytest.mark.parametrize("kind", RIGS)
every_real_display = pytest.mark.parametrize("kind", REAL)


@pytest.fixture
def wire(monkeypatch, tmp_path):
    rigs = []

    def wire(kind, *extra, **options):
        settings = DisplaySettings(kind=kind, **options)
        rigs.append(rig := RIGS[kind](settings, monkeypatch, tmp_path, *extra))
        rig.degrees = int(settings.rotate)
        return rig

    yield wire
    for rig in rigs:
        rig.display.close()


def screen(display, seed):
    """Patches in colours that every format holds exactly."""
    rng, mono = random.Random(seed), min(display.size) == 64
    image = Image.new("1" if mono else "RGB", display.size)
    for _ in range(12):
        x, y = (rng.randrange(-5, side) for side in display.size)
        colour = "white" if mono else rng.choice(["red", "lime", "blue", "white"])
        ImageDraw.Draw(image).rectangle((x, y, x + 21, y + 13), colour)
    return image, f"Screen\nnumber {seed}"


@every_display
def test_a_display_shows_each_screen_in_turn(wire, kind):
    rig = wire(kind)
    for seed in range(4):
        rig.display.show(*(shown := screen(rig.display, seed)))
        assert rig.shows(*shown)


@every_display
def test_a_failed_write_raises_and_the_screen_comes_back_whole(wire, kind):
    rig = wire(kind)
    rig.plug(False)
    for seed in range(2):  # missing at the start, and then lost
        shown = screen(rig.display, seed)
        for _ in range(2):
            with pytest.raises(OSError, match="Cannot"):
                rig.display.show(*shown)
        rig.plug(True)
        rig.display.show(*shown)
        assert rig.shows(*shown)
        rig.plug(False)


@every_display
def test_a_closed_display_can_be_opened_again(wire, kind):
    rig = wire(kind)
    rig.display.show(*screen(rig.display, 0))
    rig.display.close()
    rig.display.show(*(shown := screen(rig.display, 1)))
    assert rig.shows(*shown)


@every_real_display
@pytest.mark.parametrize("rotate", ["90", "180"])
def test_a_display_may_be_mounted_any_way_round(wire, kind, rotate):
    rig = wire(kind, rotate=rotate)
    assert (rig.display.size[0] < rig.display.size[1]) == (rotate == "90")
    rig.display.show(*(shown := screen(rig.display, 0)))
    assert rig.shows(*shown)


@every_real_display
def test_a_display_dims_then_blanks_and_wakes_to_the_same_screen(wire, kind):
    rig, levels = wire(kind, dim_s=60, blank_s=600), []
    rig.display.show(*(shown := screen(rig.display, 0)))
    for seconds in (59, 60, 600, 0):
        rig.display.rest(seconds)
        levels.append(rig.light())
    assert levels[3] == levels[0] > levels[1] > levels[2] == 0
    assert rig.shows(*shown)


@every_real_display
def test_only_an_oled_blanks_unasked_and_never_over_a_fault(wire, kind):
    display = wire(kind).display
    display.rest(86_400)
    assert display.brightness is (Brightness.OFF if kind in OLEDS else Brightness.DIM)
    display.rest(86_400, keep_lit=True)
    assert display.brightness is Brightness.DIM


@pytest.mark.parametrize("kind", [*OLEDS, *LCDS])
def test_only_what_changed_crosses_the_bus(wire, kind):
    rig = wire(kind)
    image, text = screen(rig.display, 0)
    rig.display.show(image, text)
    ImageDraw.Draw(image := image.copy()).rectangle((60, 2, 63, 5), "white", "black")
    rig.sent = 0
    rig.display.show(image, text)
    assert rig.shows(image, text)
    assert rig.sent < len(image.tobytes()) / 20


@pytest.mark.parametrize("kind", [*OLEDS, *LCDS])
def test_a_panel_that_lost_power_unnoticed_comes_back_in_the_next_lull(wire, kind):
    rig = wire(kind, dim_s=0, blank_s=0)
    rig.display.show(*(shown := screen(rig.display, 0)))
    for seconds in (60, 3660):
        rig.power_up()
        rig.display.rest(seconds - 1)
        assert not rig.shows(*shown)
        rig.display.rest(seconds)
        assert rig.shows(*shown)


def test_a_panel_that_keeps_failing_leaks_no_buffers(wire):
    rig = wire("ssd1306")
    rig.display.show(*(shown := screen(rig.display, 0)))
    tracemalloc.start()
    for _ in range(10):
        rig.display.close()
        rig.display.show(*shown)
    rig.display.close()
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 100_000  # one driver's tables are larger


def test_closing_a_panel_frees_its_pins(wire):
    rig = wire("st7789")
    rig.display.show(*screen(rig.display, 0))
    rig.display.close()
    assert {rig.pins.pin(pin).function for pin in (12, 24, 25)} == {"input"}


@pytest.mark.parametrize("bits", [24, 32])
def test_a_framebuffer_gets_its_own_pixel_format_and_stride(wire, bits):
    rig = wire("framebuffer", bits)
    rig.display.show(*(shown := screen(rig.display, 0)))
    assert rig.shows(*shown)


def test_a_missing_framebuffer_names_the_device_and_the_remedy(tmp_path):
    display = Framebuffer(DisplaySettings(framebuffer=3), tmp_path)
    with pytest.raises(OSError, match=r"fb3.*display\.framebuffer"):
        display.show(*screen(display, 0))


@pytest.mark.parametrize(("desktop", "kind"), [("", Framebuffer), (":0", Terminal)])
def test_a_framebuffer_is_found_unless_a_desktop_hides_it(monkeypatch, desktop, kind):
    monkeypatch.setattr("os.access", lambda *_: True)
    monkeypatch.setenv("DISPLAY", desktop)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert isinstance(open_display(DisplaySettings(), sys.stdout), kind)


def test_the_terminal_prints_the_same_words_only_once(wire):
    rig = wire("terminal")
    for text in ("Listening\nwhere", "Listening\nwhere", "Listening\nwhere is"):
        rig.display.show(Image.new("RGB", (1, 1)), text)
    lines = rig.getvalue().splitlines()
    assert [line.strip("│ ") for line in lines[1::3]] == ["where", "where is"]
    assert len(set(map(len, lines))) == 1
