"""Real PyAudio plays into a virtual sound card, and a real microphone hears it there."""

import os
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from firmware_app.hardware.microphone import PortAudioMicrophone
from firmware_app.hardware.speaker import SimulatedSpeaker, open_speaker, volume_at
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Reply, ReplyKind
from firmware_app.settings import values
from firmware_app.settings.devices import SpeakerSettings

NOON, MIDNIGHT = datetime(2027, 3, 10, 12), datetime(2027, 3, 10)
REPLY = Reply("", ReplyKind.ANSWER, "Canberra")


class Tones:
    """Stands for a voice, with sentences whose level can be measured."""

    def __init__(self, *seconds):
        self.seconds, self.prepared = seconds, False

    def prepare(self):
        self.prepared = True

    def sentences(self, reply):
        for length in self.seconds:
            length = length() if callable(length) else length
            phases = 2 * np.pi * 440 * np.arange(int(length * SAMPLE_RATE)) / SAMPLE_RATE
            yield (0.5 * np.sin(phases)).astype(np.float32)

    def close(self):
        pass


class Room:
    def __init__(self, speaker, microphone, until):
        self.speaker, self._microphone, self._until = speaker, microphone, until
        self.now, self.heard = NOON, np.zeros(0)

    def until(self, done):
        self._until(done, self._step)

    def _step(self):
        self.speaker.tick(self.now)
        self.heard = np.concatenate([self.heard, self._microphone.read()])
        time.sleep(0.01)

    @property
    def sounded_s(self):
        return np.count_nonzero(np.abs(self.heard) > 0.005) / SAMPLE_RATE


@pytest.fixture
def room(virtual_microphone, until):
    alsa = f'pcm.!default {{ type pulse server "{os.environ["PULSE_SERVER"]}" }}'
    Path(os.environ["ALSA_CONFIG_PATH"]).write_text(alsa)
    with ExitStack() as parts:

        def furnish(voice, **settings):
            speaker = parts.enter_context(closing(open_speaker(SpeakerSettings(**settings), voice)))
            room = Room(speaker, parts.enter_context(closing(PortAudioMicrophone(""))), until)
            room.until(lambda: len(room.heard) and (speaker.present or speaker.fault))
            return room

        yield furnish


@pytest.mark.parametrize("simulated", [False, True])
def test_every_speaker_is_busy_from_a_reply_until_it_is_stopped(room, simulated):
    room = room(Tones(600))
    if simulated:
        room.speaker = SimulatedSpeaker()
    assert not room.speaker.busy
    room.speaker.say(REPLY)
    room.until(lambda: simulated or room.sounded_s)
    assert room.speaker.busy
    room.speaker.stop()
    room.until(lambda: not room.speaker.busy and np.abs(room.heard[-3200:]).max() < 0.005)
    assert not room.speaker.fault


def test_the_first_sentence_is_heard_before_the_second_is_made(room, until):
    def once_the_first_is_heard():
        until(lambda: room.sounded_s)
        return 0.3

    room = room(Tones(0.3, once_the_first_is_heard))
    room.speaker.say(REPLY)
    room.until(lambda: room.sounded_s > 0.4 and not room.speaker.busy)
    assert room.sounded_s < 0.7


def test_the_chime_sounds_and_starts_loading_the_voice(room):
    room = room(voice := Tones())
    room.speaker.chime()
    room.until(lambda: room.sounded_s and voice.prepared)
    assert not room.speaker.busy


def test_the_night_is_quieter_but_for_an_emergency(room):
    room, peaks = room(Tones(0.3), volume=100, night_volume=50), []
    for room.now, urgent in ((NOON, False), (MIDNIGHT, False), (MIDNIGHT, True)):
        room.heard = room.heard[:0]
        room.speaker.tick(room.now)
        room.speaker.say(replace(REPLY, urgent=urgent))
        room.until(lambda: room.sounded_s and not room.speaker.busy)
        peaks.append(np.abs(room.heard).max())
    assert peaks == pytest.approx([0.5, 0.125, 0.5], rel=0.25)


def test_an_unplugged_speaker_is_a_fault_until_it_is_back(room, virtual_microphone):
    room = room(Tones(600))
    room.speaker.say(REPLY)
    virtual_microphone.unplug()
    room.until(lambda: room.speaker.fault and not room.speaker.busy)
    virtual_microphone.plug_in()
    room.until(lambda: room.speaker.present)
    assert not room.speaker.fault


def test_a_named_speaker_that_is_missing_is_a_fault(room):
    assert "none is named 'Tannoy'" in room(Tones(), name="Tannoy").speaker.fault


def test_a_broken_voice_is_a_fault_and_leaves_the_speaker_idle(room):
    def broken():
        raise GuidepostError("The voice is damaged.")

    room = room(Tones(broken))
    room.speaker.say(REPLY)
    room.until(lambda: not room.speaker.busy)
    assert room.speaker.fault == "The voice is damaged."


def test_with_only_the_chime_the_voice_is_never_loaded(room):
    room = room(voice := Tones(1), sound="chime")
    room.speaker.chime()
    room.speaker.say(REPLY)
    assert not room.speaker.busy
    room.until(lambda: room.sounded_s)
    assert not voice.prepared


@pytest.mark.parametrize(
    ("night", "hour", "volume"),
    [
        ("22:00-7:00", 6, 40),
        ("22:00-7:00", 7, 80),
        ("22:00-7:00", 22, 40),
        ("01:00-05:00", 23, 80),
        ("22:00-7:00", None, 40),
        ("00:00-00:00", None, 80),
    ],
)
def test_night_may_cross_midnight_and_an_unknown_time_may_be_night(night, hour, volume):
    settings = SpeakerSettings(night=values.daily_span(night))
    assert volume_at(settings, hour and NOON.replace(hour=hour)) == volume
