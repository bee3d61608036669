import numpy as np
import pytest

from firmware_app.messages import SAMPLE_RATE
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.hush import Hush

PIECE = SAMPLE_RATE // 50


@pytest.fixture
def follow(paths):
    def seconds(samples):
        """Of hush and of silence, after each piece."""
        activity = VoiceActivity(paths)
        hush, found = Hush(activity), []
        for start in range(0, len(samples), PIECE):
            activity.feed(piece := samples[start : start + PIECE])
            hush.feed(piece)
            found.append((hush.seconds, activity.silence_s))
        return np.array(found).T

    return seconds


def test_the_end_of_a_question_is_noticed_before_the_detector_believes_it(follow, say):
    hush, silence = follow(np.pad(say("Where is the station?"), (0, SAMPLE_RATE // 2)))
    assert np.flatnonzero(hush < 0.04)[-1] < np.flatnonzero(silence < 0.04)[-1]
    assert hush[-1] == pytest.approx(silence[-1], abs=0.17)


def test_a_voice_far_softer_than_a_thump_is_not_taken_for_a_lasting_hush(follow, say):
    thump = np.random.default_rng(0).uniform(-60, 60, PIECE).astype(np.float32)
    hush, silence = follow(np.concatenate([thump, say("Where is the railway station, please?")]))
    speaking = silence == 0
    assert (hush[speaking] == 0).mean() > 0.8
    assert hush[speaking].max() <= 0.16
