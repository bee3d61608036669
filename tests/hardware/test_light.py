import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_app.hardware.button import GpioButton
from firmware_app.hardware.light import GpioLight, Signal, SimulatedLight, open_light
from firmware_app.settings.devices import LightSettings


@pytest.fixture
def pins():
    return MockFactory(pin_class=MockPWMPin)


def test_each_signal_looks_different(pins):
    now, patterns = 0.0, set()
    light = GpioLight(22, lambda: pins, lambda: now)
    for signal in Signal:
        levels = []
        for tenth in range(20):
            now = tenth / 10
            light.set(signal)
            levels.append(pins.pin(22).state)
        assert max(levels) > 0
        patterns.add(tuple(levels))
    assert len(patterns) == len(Signal)
    light.close()
    assert pins.pin(22).function == "input"


def test_a_pin_in_use_is_a_fault_that_clears_when_it_is_free(pins):
    now, button = 0.0, GpioButton(22, pins)
    light = GpioLight(22, lambda: pins, lambda: now)
    assert "light.pin" in light.fault
    button.close()
    now = 1.0
    light.set(Signal.LISTENING)
    assert (light.fault, pins.pin(22).state) == ("", 1)


def test_no_pin_is_driven_unless_one_is_named():
    assert isinstance(open_light(LightSettings()), SimulatedLight)
