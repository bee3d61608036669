"""Speakers, for the chime and spoken replies. None of their methods blocks or raises."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from typing import Protocol

import numpy as np
import soxr

from firmware_app.hardware.audio.playback import BEAT, LENGTH
from firmware_app.hardware.audio.process import AudioProcess
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Reply, Samples
from firmware_app.settings.devices import SpeakerSettings

_ECHO_S = 0.4  # for the last word to leave the buffers and the room
_CHIME_HZ = (880, 1319)
_NOTE_S = 0.06


class Narration(Protocol):
    def prepare(self) -> None:
        """Starts loading the voice."""

    def sentences(self, reply: Reply) -> Iterator[Samples]: ...

    def close(self) -> None: ...


class Speaker(Protocol):
    @property
    def present(self) -> bool: ...

    @property
    def fault(self) -> str:
        """Empty while it works, and where there has never been a speaker."""

    @property
    def busy(self) -> bool:
        """Whether the microphone may be hearing the kiosk's own voice."""

    def tick(self, local_time: datetime | None) -> None:
        """Call it often. With no time that can be trusted, it may be night."""

    def chime(self) -> None: ...

    def say(self, reply: Reply) -> None: ...

    def stop(self) -> None: ...

    def close(self) -> None: ...


class PortAudioSpeaker:
    """One thread has sentences spoken while another hands sounds on, so a stop never waits."""

    def __init__(self, settings: SpeakerSettings, narration: Narration) -> None:
        self._settings, self._narration = settings, narration
        self._playback = AudioProcess("playback", settings.name, optional=not settings.name)
        self._narrating = ThreadPoolExecutor(1, "narration")
        self._sending = ThreadPoolExecutor(1, "playback")
        self._format = SAMPLE_RATE, 1  # the device's rate and channels, once it has told them
        self._volume = settings.night_volume
        self._stops = 0  # a sound from before the last stop is dropped
        self._speech: Future[None] | None = None  # until its echo has died
        self._quiet_at = 0.0
        self._voice_fault = ""

    @property
    def present(self) -> bool:
        return self._playback.flowing

    @property
    def fault(self) -> str:
        return self._playback.fault or self._voice_fault

    @property
    def busy(self) -> bool:
        return self._speech is not None

    def tick(self, local_time: datetime | None) -> None:
        self._volume = volume_at(self._settings, local_time)
        now, narrating = time.monotonic(), self._speech and not self._speech.done()
        beats = list(BEAT.iter_unpack(self._playback.read()))
        if beats:
            self._format = beats[-1][:2]
        if narrating or any(sounding for *_, sounding in beats):
            self._quiet_at = now + _ECHO_S
        elif now >= self._quiet_at:
            self._speech = None

    def chime(self) -> None:
        if self.present:
            self._sending.submit(self._send, _chime(), self._volume, self._stops)
            if self._speaks(self._volume):  # it loads while the visitor is still asking
                self._narrating.submit(self._narration.prepare)

    def say(self, reply: Reply) -> None:
        self.stop()
        volume = self._settings.volume if reply.urgent else self._volume
        if self.present and self._speaks(volume):
            self._quiet_at = time.monotonic() + _ECHO_S
            self._speech = self._narrating.submit(self._narrate, reply, volume, self._stops)

    def stop(self) -> None:
        if self._speech:
            self._stops += 1
            self._speech = self._sending.submit(self._playback.write, LENGTH.pack(0))

    def close(self) -> None:
        self._stops += 1
        self._speech = None
        self._narrating.shutdown(wait=False, cancel_futures=True)
        self._narration.close()
        self._playback.close()

    def _speaks(self, volume: int) -> bool:
        return self._settings.sound == "speech" and volume > 0

    def _narrate(self, reply: Reply, volume: int, stops: int) -> None:
        try:
            for sentence in self._narration.sentences(reply) if stops == self._stops else ():
                if stops != self._stops:
                    break
                self._sending.submit(self._send, sentence, volume, stops).result()
                self._voice_fault = ""
        except GuidepostError as error:
            if stops == self._stops:
                self._voice_fault = str(error)

    def _send(self, samples: Samples, volume: int, stops: int) -> None:
        rate, channels = self._format
        gain = (volume / 100) ** 2  # so that equal steps sound about equal
        scaled = np.clip(soxr.resample(samples, SAMPLE_RATE, rate) * gain, -1, 1) * 32767
        sound = scaled.astype(np.int16).repeat(channels).tobytes()
        if sound and stops == self._stops:
            self._playback.write(LENGTH.pack(len(sound)) + sound)


def volume_at(settings: SpeakerSettings, local_time: datetime | None) -> int:
    start, end = settings.night
    if local_time is None:
        night = start != end
    else:
        now = local_time.time()
        night = start <= now < end if start <= end else not end <= now < start
    return min(settings.night_volume, settings.volume) if night else settings.volume


def _chime() -> Samples:
    """Two rising notes, which are over before a visitor's first word."""
    seconds = np.arange(int(_NOTE_S * SAMPLE_RATE)) / SAMPLE_RATE
    swell = 0.5 * np.sin(np.pi * seconds / _NOTE_S)
    notes = [swell * np.sin(2 * np.pi * pitch * seconds) for pitch in _CHIME_HZ]
    return np.concatenate(notes).astype(np.float32)


class SimulatedSpeaker:
    """Keeps what it was last asked to say, and is busy from then until it is stopped."""

    def __init__(self) -> None:
        self.present, self.busy, self.fault = True, False, ""
        self.said: list[Reply] = []
        self.chimes = 0

    def tick(self, local_time: datetime | None) -> None:
        pass

    def chime(self) -> None:
        self.chimes += 1

    def say(self, reply: Reply) -> None:
        self.said, self.busy = [*self.said[-9:], reply], self.present

    def stop(self) -> None:
        self.busy = False

    def close(self) -> None:
        self.present = self.busy = False


def open_speaker(settings: SpeakerSettings, narration: Narration) -> Speaker:
    if settings.sound != "off":
        return PortAudioSpeaker(settings, narration)
    absent = SimulatedSpeaker()
    absent.close()
    return absent
