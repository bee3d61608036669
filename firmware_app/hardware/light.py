"""The status light, which is often the ring of the button."""

import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum, auto
from typing import Any, Protocol

from firmware_app.hardware.gpio import header_pins, pin_trouble
from firmware_app.settings.devices import LightSettings

_GLOW = 0.15
_RETRY_S = 1.0


class Signal(StrEnum):
    READY = auto()
    LISTENING = auto()
    THINKING = auto()
    FAULT = auto()


class Light(Protocol):
    fault: str  # empty while it works

    def set(self, signal: Signal) -> None:
        """Never raises, and costs nothing if the signal is the same."""

    def close(self) -> None: ...


class GpioLight:
    """An LED between a pin and ground. The caller blinks it, so a hung kiosk stops blinking."""

    def __init__(
        self,
        pin: int,
        pins: Callable[[], Any] = header_pins,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.fault = ""
        self._pin, self._pins, self._clock = pin, pins, clock
        self._led: Any = None
        self._level: float | None = None
        self._retry_at = 0.0
        self.set(Signal.READY)

    def set(self, signal: Signal) -> None:
        now = self._clock()
        level = _level(signal, now)
        if level == self._level or now < self._retry_at:
            return
        try:
            if self._led is None:
                import gpiozero

                self._led = gpiozero.PWMLED(self._pin, pin_factory=self._pins())
            self._led.value = level
        except Exception as error:  # lgpio's, gpiozero's and the import's share no base
            self.close()
            self.fault = pin_trouble(self._pin, "light.pin", error)
            self._retry_at = now + _RETRY_S
        else:
            self.fault, self._level = "", level

    def close(self) -> None:
        led, self._led, self._level = self._led, None, None
        if led is not None:
            with suppress(Exception):  # a pin that has failed may not let go either
                led.close()


def _level(signal: Signal, now: float) -> float:
    match signal:
        case Signal.READY:
            return _GLOW
        case Signal.LISTENING:
            return 1.0
        case Signal.THINKING:
            return 1.0 if now % 0.5 < 0.25 else _GLOW
        case Signal.FAULT:
            return 1.0 if now % 2 < 0.5 else 0.0


class SimulatedLight:
    def __init__(self) -> None:
        self.fault = ""
        self.signal: Signal | None = Signal.READY

    def set(self, signal: Signal) -> None:
        self.signal = signal

    def close(self) -> None:
        self.signal = None


def open_light(settings: LightSettings) -> Light:
    return SimulatedLight() if settings.pin is None else GpioLight(settings.pin)
