"""The hardware. A running kiosk holds it, so that is asked instead."""

import importlib.util
import io
import math
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass

import numpy as np
from PIL import Image

from firmware_app.hardware.audio.level import Level, level_of
from firmware_app.hardware.button import open_button
from firmware_app.hardware.display import Terminal, open_display
from firmware_app.hardware.gpio import header_chip
from firmware_app.hardware.light import Signal, open_light
from firmware_app.hardware.microphone import PortAudioMicrophone
from firmware_app.hardware.speaker import open_speaker
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Samples
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.speech.narrator import Narrator
from firmware_app.upkeep.appliance.contents import PYAUDIO_REMEDY
from firmware_app.upkeep.doctor.verdict import Part, Result, Verdict

LISTENING_S = 3

_POLL_S = 0.02
_SHOWING_S = 1.0
_SPEAKER_START_S = 5.0
_SILENT, _QUIET = 1e-4, 0.03  # peaks: -80 and -30 dB
_TOO_MUCH_CLIPPED = 0.001
_GAIN = "the capture level in `alsamixer` (F4), and keep it with `sudo alsactl store`."
_REMEDIES = {
    Part.MICROPHONE: "Plug it in, find it in `arecord -l`, and set microphone.name to match.",
    Part.BUTTON: "Check that it is a normally open switch between button.pin and ground.",
    Part.LIGHT: "Check light.pin, and that no other program or overlay uses that pin.",
    Part.DISPLAY: "Check its wiring and display.kind. A bus that install turned on needs a reboot.",
    Part.SPEAKER: "Find it in `aplay -l` and set speaker.name to match, or set speaker.sound off.",
}
_NO_SPEAKER = Verdict(Result.ABSENT, "None was found, so replies are only shown.")


@dataclass(frozen=True)
class RunningKiosk:
    state: str
    faults: Mapping[str, str]  # by cause
    has_speaker: bool
    listen: Callable[[], Level]


@dataclass(frozen=True)
class Devices:
    paths: Paths
    settings: Settings
    kiosk: RunningKiosk | None

    def microphone(self) -> Verdict:
        if not importlib.util.find_spec("pyaudio"):
            return Verdict(Result.FAILED, "PyAudio is not installed.", PYAUDIO_REMEDY)
        if self.kiosk:
            fault = self.kiosk.faults.get(Part.MICROPHONE)
            return _failed(Part.MICROPHONE, fault) if fault else judge_level(self.kiosk.listen())
        heard: Samples = np.zeros(0, np.float32)
        with closing(PortAudioMicrophone(self.settings.microphone.name)) as microphone:
            while len(heard) < LISTENING_S * SAMPLE_RATE:
                if microphone.fault:
                    return _failed(Part.MICROPHONE, f"It is not working: {microphone.fault}.")
                time.sleep(_POLL_S)
                heard = np.append(heard, microphone.read())
        return judge_level(level_of(heard))

    def button(self) -> Verdict:
        pin = self.settings.button.pin
        if header_chip() is None:
            remedy = "Try the kiosk with `guidepost run --panel`."
            return Verdict(Result.ABSENT, "This computer has no GPIO header.", remedy)
        if self.kiosk:
            return self._as_reported(Part.BUTTON)
        try:
            with closing(open_button(pin)) as button:
                if button.down:
                    return _failed(Part.BUTTON, f"GPIO {pin} reads as held down.")
        except GuidepostError as error:
            return _failed(Part.BUTTON, str(error))
        return Verdict(Result.OK, f"GPIO {pin} reads as not pressed.")

    def light(self) -> Verdict:
        if self.settings.light.pin is None:
            return Verdict(Result.ABSENT, "light.pin is not set.")
        if self.kiosk:
            return self._as_reported(Part.LIGHT)
        with closing(open_light(self.settings.light)) as light:
            light.set(Signal.LISTENING)
            if light.fault:
                return _failed(Part.LIGHT, light.fault)
            time.sleep(_SHOWING_S)
        return Verdict(Result.OK, "It was lit for a second.")

    def display(self) -> Verdict:
        if self.kiosk and Part.DISPLAY in self.kiosk.faults:
            return self._as_reported(Part.DISPLAY)
        display = open_display(self.settings.display, io.StringIO())  # opens nothing until drawn on
        if isinstance(display, Terminal):
            remedy = "For an I2C or SPI panel, set display.kind."
            return Verdict(Result.ABSENT, "None was found, so screens go to the terminal.", remedy)
        if self.kiosk:
            return self._as_reported(Part.DISPLAY)
        with closing(display):
            try:
                display.show(Image.linear_gradient("L").resize(display.size).convert("RGB"), "")
            except OSError as error:
                return _failed(Part.DISPLAY, str(error))
            time.sleep(_SHOWING_S)
        return Verdict(Result.OK, "It showed a grey ramp at {}x{}.".format(*display.size))

    def speaker(self) -> Verdict:
        if self.settings.speaker.sound == "off":
            return Verdict(Result.ABSENT, "speaker.sound is off.")
        if self.kiosk:
            is_known = self.kiosk.has_speaker or Part.SPEAKER in self.kiosk.faults
            return self._as_reported(Part.SPEAKER) if is_known else _NO_SPEAKER
        with closing(open_speaker(self.settings.speaker, Narrator(self.paths))) as speaker:
            limit = time.monotonic() + _SPEAKER_START_S
            while not (speaker.present or speaker.fault) and time.monotonic() < limit:
                speaker.tick(None)
                time.sleep(_POLL_S)
            if not speaker.present and self.settings.speaker.name:
                return _failed(Part.SPEAKER, f"It is not working: {speaker.fault or 'no sound'}.")
            if not speaker.present:
                return _NO_SPEAKER
            speaker.chime()
            time.sleep(_SHOWING_S)
        return Verdict(Result.OK, "It played the chime.")

    def _as_reported(self, part: Part) -> Verdict:
        assert self.kiosk
        if fault := self.kiosk.faults.get(part):
            return _failed(part, fault)
        return Verdict(Result.OK, "The running kiosk reports no fault.")


def judge_level(level: Level) -> Verdict:
    peak_db, rms_db = (round(20 * math.log10(max(size, 1e-5))) for size in (level.peak, level.rms))
    figures: dict[str, object] = {"peak_db": peak_db, "rms_db": rms_db, "clipped": level.clipped}
    found = f"peak {peak_db} dB, average {rms_db} dB, {level.clipped:.1%} clipped."
    if not level.seconds:
        return _failed(Part.MICROPHONE, "No audio arrives.")
    if level.peak < _SILENT:
        return Verdict(Result.FAILED, "It sends only silence.", f"Unmute {_GAIN}", figures)
    if level.clipped > _TOO_MUCH_CLIPPED:
        return Verdict(Result.WARNING, f"It is too loud: {found}", f"Lower {_GAIN}", figures)
    if level.peak < _QUIET:
        remedy = f"If someone was speaking to it, raise {_GAIN}"
        return Verdict(Result.WARNING, f"It is quiet: {found}", remedy, figures)
    return Verdict(Result.OK, f"The level is good: {found}", figures=figures)


def _failed(part: Part, found: str) -> Verdict:
    return Verdict(Result.FAILED, found, _REMEDIES[part])
