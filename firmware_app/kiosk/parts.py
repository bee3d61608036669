"""The hardware of one kiosk."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

from firmware_app.hardware.button import Button, EnterKey, SimulatedButton, open_button
from firmware_app.hardware.display import Display, open_display
from firmware_app.hardware.light import Light, SimulatedLight, open_light
from firmware_app.hardware.microphone import Microphone, PortAudioMicrophone
from firmware_app.hardware.speaker import SimulatedSpeaker, Speaker, open_speaker
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.speech.narrator import Narrator

_RETRY_S = 2


@dataclass(frozen=True)
class Parts:
    button: Button
    microphone: Microphone
    display: Display
    light: Light = field(default_factory=SimulatedLight)
    speaker: Speaker = field(default_factory=SimulatedSpeaker)

    def close(self) -> None:
        with ExitStack() as stack:
            for part in (self.button, self.microphone, self.display, self.light, self.speaker):
                stack.callback(part.close)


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


def open_parts(paths: Paths, settings: Settings, before: Parts | None) -> Parts:
    """`before` has been closed. Its Enter key is kept, since only one thread may read the keys."""
    is_key = before and isinstance(before.button, EnterKey)
    return Parts(
        before.button if before and is_key else _button(settings.button.pin),
        PortAudioMicrophone(settings.microphone.name),
        open_display(settings.display, sys.stdout),
        open_light(settings.light),
        open_speaker(settings.speaker, Narrator(paths)),
    )


def _button(pin: int) -> Button:
    try:
        return open_button(pin)
    except GuidepostError as error:
        return AwaitedButton(lambda: open_button(pin), str(error))
