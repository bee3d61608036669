import numpy as np
import pytest

from firmware_app.messages import SAMPLE_RATE
from firmware_app.speech.echoes import without_echoes


def test_an_echo_is_weakened_and_the_speech_kept(say):
    speech = say("Could you tell me which way the old market hall is from here?")
    echoed = speech + 0.5 * np.pad(speech, (SAMPLE_RATE * 8 // 100, 0))[: len(speech)]
    before, after = (np.linalg.norm(each - speech) for each in (echoed, without_echoes(echoed)))
    assert after < 0.85 * before


@pytest.mark.parametrize("length", [1, 700, SAMPLE_RATE])
def test_silence_of_any_length_is_unchanged(length):
    silence = np.zeros(length, np.float32)
    np.testing.assert_array_equal(without_echoes(silence), silence)
