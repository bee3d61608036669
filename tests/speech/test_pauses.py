import numpy as np
import pytest

from firmware_app.messages import SAMPLE_RATE
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.pauses import PauseTimer

PIECE = SAMPLE_RATE // 50


@pytest.fixture
def follow(paths):
    def seconds(samples):
        """Of pause and of silence, after each piece."""
        activity = VoiceActivity(paths)
        pause, found = PauseTimer(activity), []
        for start in range(0, len(samples), PIECE):
            activity.feed(piece := samples[start : start + PIECE])
            pause.feed(piece)
            found.append((pause.seconds, activity.silence_s))
        return np.array(found).T

    return seconds


def test_the_end_of_a_question_is_noticed_before_the_detector_believes_it(follow, say):
    pause, silence = follow(np.pad(say("Where is the station?"), (0, SAMPLE_RATE // 2)))
    assert np.flatnonzero(pause < 0.04)[-1] < np.flatnonzero(silence < 0.04)[-1]
    assert pause[-1] == pytest.approx(silence[-1], abs=0.17)


def test_a_voice_far_softer_than_a_thump_is_not_taken_for_a_lasting_pause(follow, say):
    thump = np.random.default_rng(0).uniform(-60, 60, PIECE).astype(np.float32)
    pause, silence = follow(np.concatenate([thump, say("Where is the railway station, please?")]))
    speaking = silence == 0
    assert (pause[speaking] == 0).mean() > 0.8
    assert pause[speaking].max() <= 0.16
