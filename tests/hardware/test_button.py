import os
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from firmware_app.hardware.button import EnterKey, GpioButton, SimulatedButton
from firmware_app.hardware.gpio import header_chip, header_pins


def gpio():
    factory = MockFactory()
    button, pin = GpioButton(17, factory), factory.pin(17)
    return button, lambda down: pin.drive_low() if down else pin.drive_high()


def simulated():
    button = SimulatedButton()
    return button, button.set


def enter_key():
    reading, writing = os.pipe()
    return EnterKey(reading), lambda _: os.write(writing, b"\n")


@pytest.mark.parametrize("back_end", [gpio, simulated, enter_key])
def test_every_button_signals_each_edge_and_reports_its_level(back_end):
    button, move = back_end()
    edges = threading.Semaphore(0)
    button.on_edge = edges.release
    assert not button.down
    for down in (True, False, True):
        move(down)
        assert edges.acquire(timeout=10)
        assert button.down == down
    button.close()


def test_the_header_is_found_whatever_its_chip_number(tmp_path):
    assert header_chip(tmp_path) is None
    for number, compatible in ((0, "brcm,brcmstb-gpio"), (15, "raspberrypi,rp1-gpio")):
        node = tmp_path / f"gpiochip{number}/of_node"
        node.mkdir(parents=True)
        (node / "compatible").write_text(f"{compatible}\0")
    assert header_chip(tmp_path) == 15


def test_lgpio_gets_the_headers_chip_and_leaves_the_directory_alone(tmp_path, monkeypatch):
    def factory(chip):
        os.chdir(os.environ["LG_WD"])  # as importing lgpio does
        return f"chip {chip}"

    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=factory))
    monkeypatch.setattr("firmware_app.hardware.gpio.header_chip", lambda: 15)
    monkeypatch.setenv("LG_WD", str(tmp_path))
    before = Path.cwd()
    assert header_pins.__wrapped__() == "chip 15"
    assert Path.cwd() == before
