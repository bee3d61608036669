from dataclasses import replace

import numpy as np
import pytest

from firmware_app.messages import SAMPLE_RATE, DamagedAssetError
from firmware_app.speech.activity import VoiceActivity


@pytest.mark.parametrize("piece", [100, 512, 5000])
def test_silence_is_counted_from_the_end_of_speech_whatever_the_pieces(paths, say, piece):
    activity = VoiceActivity(paths)
    samples = np.pad(say("Where is the station?"), SAMPLE_RATE)
    for start in range(0, len(samples), piece):
        activity.feed(samples[start : start + piece])
        assert not activity.heard_speech or start + piece > SAMPLE_RATE
    assert activity.heard_speech
    assert activity.silence_s == pytest.approx(1, abs=0.3)
    activity.reset()
    assert not activity.heard_speech


def test_long_silent_ends_are_cut_off(paths, say):
    speech = say("Where is the station?")
    kept = VoiceActivity(paths).speech_in(np.pad(speech, 4 * SAMPLE_RATE))
    assert len(speech) < len(kept) < len(speech) + 0.4 * SAMPLE_RATE


def test_a_damaged_detector_is_an_error_and_not_the_end_of_the_process(paths, tmp_path):
    broken = replace(paths, assets=tmp_path)
    (broken.downloads / "silero-vad").mkdir(parents=True)
    (broken.downloads / "silero-vad" / "silero_vad.onnx").write_bytes(b"half a download")
    with pytest.raises(DamagedAssetError, match="silero_vad"):
        VoiceActivity(broken)


def test_speech_that_runs_to_the_end_still_loses_its_silent_start(paths, say):
    speech = say("Where is the station?")
    kept = VoiceActivity(paths).speech_in(np.pad(speech, (4 * SAMPLE_RATE, 0)))
    assert len(speech) < len(kept) < len(speech) + 0.7 * SAMPLE_RATE
    np.testing.assert_array_equal(kept[-len(speech) :], speech)
