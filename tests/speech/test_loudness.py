import numpy as np
import pytest

from firmware_app.messages import SAMPLE_RATE
from firmware_app.speech.loudness import without_quiet_ends


def sound(*stretches):
    """Noise, from the seconds and the level of each stretch."""
    levels = np.concatenate([np.full(int(s * SAMPLE_RATE), level) for s, level in stretches])
    return (levels * np.random.default_rng(0).normal(size=len(levels))).astype(np.float32)


@pytest.mark.parametrize("background", [0, 0.0003, 0.005])
def test_a_tenth_of_a_second_of_quiet_is_kept_at_each_end(background):
    samples = sound((0.5, background), (1, 0.1), (0.3, background))
    kept = samples[int(0.4 * SAMPLE_RATE) : int(1.6 * SAMPLE_RATE)]
    np.testing.assert_array_equal(without_quiet_ends(samples), kept)


def test_loud_noise_is_kept_since_it_may_hide_a_soft_sound():
    samples = sound((0.5, 0.03), (1, 0.1), (0.3, 0.03))
    assert len(without_quiet_ends(samples)) == len(samples)


def test_a_thump_does_not_make_a_soft_voice_count_as_quiet():
    samples = sound((1, 0.002), (0.05, 0.5), (1, 0.002))
    assert len(without_quiet_ends(samples)) == len(samples)


def test_a_soft_ending_loses_less_than_the_margin_that_the_gate_added():
    samples = sound((1, 0.3), (2, 0.001))
    assert len(without_quiet_ends(samples)) > len(samples) - SAMPLE_RATE // 2
