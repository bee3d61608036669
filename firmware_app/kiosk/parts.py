"""The hardware of one kiosk."""

import sys
from contextlib import ExitStack
from dataclasses import dataclass, field

from firmware_app.hardware.button import (
    AwaitedButton,
    Button,
    EnterKey,
    open_button,
)
from firmware_app.hardware.display import Display, open_display
from firmware_app.hardware.light import Light, SimulatedLight, open_light
from firmware_app.hardware.microphone import Microphone, PortAudioMicrophone
from firmware_app.hardware.speaker import SimulatedSpeaker, Speaker, open_speaker
from firmware_app.kiosk.health.faults import Cause
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.speech.narrator import Narrator


@dataclass(frozen=True)
class Parts:
    button: Button
    microphone: Microphone
    display: Display
    light: Light = field(default_factory=SimulatedLight)
    speaker: Speaker = field(default_factory=SimulatedSpeaker)

    def faults(self) -> list[tuple[Cause, str]]:
        """What the parts say of themselves. The display's faults show only when it is drawn on."""
        microphone, speaker = self.microphone.fault.rstrip("."), self.speaker.fault.rstrip(".")
        return [
            (Cause.MICROPHONE, microphone and f"The microphone is not working: {microphone}."),
            (Cause.SETTINGS, self.button.fault if isinstance(self.button, AwaitedButton) else ""),
            (Cause.SPEAKER, speaker and f"The speaker is not working: {speaker}."),
            (Cause.LIGHT, self.light.fault),
        ]

    def close(self) -> None:
        with ExitStack() as stack:
            for part in (self.button, self.microphone, self.display, self.light, self.speaker):
                stack.callback(part.close)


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
