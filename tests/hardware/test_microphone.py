import signal
import time
from contextlib import closing

import numpy as np
import pytest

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


def test_a_stall_is_noticed_and_clears_by_itself(virtual_microphone, microphone, read_until):
    virtual_microphone.server.send_signal(signal.SIGSTOP)
    read_until(microphone, lambda: not microphone.working)
    virtual_microphone.server.send_signal(signal.SIGCONT)
    assert len(read_until(microphone, lambda: microphone.working))


def test_it_comes_back_after_being_unplugged(virtual_microphone, microphone, read_until, caplog):
    virtual_microphone.unplug()
    read_until(microphone, lambda: not microphone.working)
    assert "microphone is not working" in caplog.text
    virtual_microphone.plug_in()
    assert len(read_until(microphone, lambda: microphone.working))


@pytest.mark.usefixtures("virtual_microphone")
def test_a_wrong_name_is_logged_with_the_names_on_offer(read_until, caplog):
    with closing(PortAudioMicrophone("Studio")) as microphone:
        read_until(microphone, lambda: not microphone.working)
    assert "none is named 'Studio'. Found: default" in caplog.text
