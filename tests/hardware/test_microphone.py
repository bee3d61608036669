import os
import signal
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest

from firmware_app.hardware.audio import process
from firmware_app.hardware.audio.capture import FORMAT
from firmware_app.hardware.audio.portaudio import choose
from firmware_app.hardware.microphone import PortAudioMicrophone
from firmware_app.messages import SAMPLE_RATE


@pytest.fixture
def microphone(virtual_microphone, until):
    with closing(PortAudioMicrophone("")) as microphone:
        until(lambda: len(microphone.read()))
        yield microphone


@pytest.fixture
def read_until(until):
    def read(microphone, done):
        heard = []
        until(done, lambda: (heard.append(microphone.read()), time.sleep(0.01)))
        return np.concatenate(heard)

    return read


def test_a_tone_arrives_at_its_pitch_and_level(virtual_microphone, microphone, read_until):
    player = virtual_microphone.play(0.5 * np.sin(2 * np.pi * 440 * np.arange(8000) / SAMPLE_RATE))
    heard = read_until(microphone, lambda: player.poll() is not None)
    pitch = np.abs(np.fft.rfft(heard)).argmax() * SAMPLE_RATE / len(heard)
    assert pitch == pytest.approx(440, abs=5)
    assert np.abs(heard).max() == pytest.approx(0.5, abs=0.1)


def test_stereo_is_mixed_down_though_it_arrives_in_odd_pieces():
    sent = FORMAT.pack(48_000, 2) + np.tile(np.int16([16_384, 0]), 48_000).tobytes()
    pieces = [sent[start : start + 4099] for start in range(0, len(sent), 4099)]
    with closing(PortAudioMicrophone("")) as microphone:
        microphone._capture.close()
        microphone._capture.flowing, microphone._capture.read = True, iter(pieces).__next__
        heard = np.concatenate([microphone.read() for _ in pieces])
    assert len(heard) == pytest.approx(SAMPLE_RATE, rel=0.1)
    assert heard[1000:] == pytest.approx(0.25, abs=0.01)


def test_a_stall_is_noticed_and_clears_by_itself(
    virtual_microphone, microphone, read_until, monkeypatch
):
    virtual_microphone.server.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setitem(process._STALL_S, "capture", 0.2)
        read_until(microphone, lambda: microphone.fault)
    assert microphone.fault == "no audio flows"
    virtual_microphone.server.send_signal(signal.SIGCONT)
    read_until(microphone, lambda: len(microphone.read()))
    assert not microphone.fault


def test_it_comes_back_after_being_unplugged(virtual_microphone, microphone, read_until):
    virtual_microphone.unplug()
    read_until(microphone, lambda: microphone.fault)
    virtual_microphone.plug_in()
    read_until(microphone, lambda: len(microphone.read()))
    assert not microphone.fault


@pytest.mark.usefixtures("virtual_microphone")
def test_a_wrong_name_is_reported_with_the_names_on_offer(read_until):
    with closing(PortAudioMicrophone("Studio")) as microphone:
        read_until(microphone, lambda: microphone.fault)
    assert "none is named 'Studio'. Found: default" in microphone.fault


def test_capture_that_was_held_up_goes_on_in_the_same_process(microphone, until):
    until(lambda: len(microphone.read()))
    capture = psutil.Process(microphone._capture._process.pid)
    capture.suspend()
    time.sleep(0.5)  # far longer than the device's buffer
    microphone.read()
    capture.resume()
    for _ in range(10):
        until(lambda: len(microphone.read()))
    assert capture.is_running()
    assert not microphone.fault


@pytest.mark.usefixtures("virtual_microphone")
def test_a_bad_alsa_configuration_is_only_a_fault(read_until):
    Path(os.environ["ALSA_CONFIG_PATH"]).write_text("pcm.!default { type")
    with closing(PortAudioMicrophone("")) as microphone:
        read_until(microphone, lambda: microphone.fault)
        assert microphone.fault


ON_A_PI = ["bcm2835 Headphones: - (hw:0,0)", "vc4-hdmi-0: MAI PCM i2s-hifi-0 (hw:1,0)", "default"]


def test_a_name_survives_a_change_of_card_number():
    names = ["Webcam (hw:1,0)", "USB PnP Sound Device: Audio (hw:2,0)", "default"]
    assert choose("microphone", "usb pnp sound device: audio (hw:1,0)", names) == 1
    assert choose("microphone", "", names) == 2


def test_the_sockets_of_a_pi_count_as_a_speaker_only_when_named():
    assert choose("speaker", "", [*ON_A_PI, "USB Audio (hw:2,0)"]) == 3
    assert choose("speaker", "Headphones", ON_A_PI) == 0
    with pytest.raises(SystemExit, match="no speaker"):
        choose("speaker", "", ON_A_PI)
