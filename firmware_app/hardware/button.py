"""Buttons. An edge only wakes the caller, who then reads the level, since edges can be lost."""

import contextlib
import logging
import os
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

from firmware_app.hardware.gpio import header_chip, header_pins, pin_trouble
from firmware_app.messages import GuidepostError

log = logging.getLogger(__name__)

_RETRY_S = 2


class Button(Protocol):
    on_edge: Callable[[], None]

    @property
    def down(self) -> bool: ...

    def close(self) -> None: ...


class GpioButton:
    """A switch between a pin and ground."""

    def __init__(self, pin: int, pin_factory: Any) -> None:
        import gpiozero

        self.on_edge: Callable[[], None] = lambda: None
        self._button = gpiozero.Button(pin, pin_factory=pin_factory)
        self._button.when_pressed = self._button.when_released = lambda: self.on_edge()

    @property
    def down(self) -> bool:
        return bool(self._button.is_pressed)

    def close(self) -> None:
        self._button.close()


class SimulatedButton:
    def __init__(self) -> None:
        self.on_edge: Callable[[], None] = lambda: None
        self.down = False

    def set(self, down: bool) -> None:
        self.down = down
        self.on_edge()

    def close(self) -> None:
        self.down = False


class EnterKey(SimulatedButton):
    """A terminal reports no releases, so Enter presses and Enter again lets go."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        threading.Thread(target=self._follow, args=[descriptor], daemon=True).start()

    def _follow(self, descriptor: int) -> None:
        with contextlib.suppress(OSError):  # started with no input at all
            while key := os.read(descriptor, 1):
                if key == b"\n":
                    self.set(not self.down)


class AwaitedButton:
    """Stands in for a button whose pin cannot be used, and keeps trying the pin."""

    def __init__(self, opener: Callable[[], Button], fault: str) -> None:
        self.on_edge: Callable[[], None] = lambda: None
        self.fault = fault
        self._opener, self._retry_at = opener, time.monotonic() + _RETRY_S
        self._button: Button = SimulatedButton()

    @property
    def down(self) -> bool:
        if self.fault and time.monotonic() >= self._retry_at:
            try:
                self._button, self.fault = self._opener(), ""
            except GuidepostError:
                self._retry_at = time.monotonic() + _RETRY_S
            self._button.on_edge = self.on_edge
        return self._button.down

    def close(self) -> None:
        self._button.close()


def open_button(pin: int) -> Button:
    if header_chip() is None:
        remedy = " Press Enter to start a question, and to end it." if os.isatty(0) else ""
        log.warning("There is no GPIO header.%s", remedy)
        return EnterKey(0)
    try:
        return GpioButton(pin, header_pins())
    except Exception as error:  # lgpio's, gpiozero's and the import's share no base
        raise GuidepostError(pin_trouble(pin, "button.pin", error)) from error
