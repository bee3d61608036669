import numpy as np
import pytest
import soundfile

from firmware_app.messages import SAMPLE_RATE, GuidepostError
from firmware_app.speech.audio import LONGEST_FILE_S, read_audio


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"),
    [("wav", 8000, 1), ("wav", 96000, 6), ("flac", 44100, 2), ("ogg", 22050, 1), ("mp3", 48000, 2)],
)
def test_any_format_rate_and_channels_give_the_same_tone(tmp_path, suffix, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    soundfile.write(tmp_path / f"tone.{suffix}", np.tile(tone[:, None], channels), rate)
    samples = read_audio(tmp_path / f"tone.{suffix}")
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(SAMPLE_RATE, rel=0.05)
    assert np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax() == 440


def test_an_empty_file_is_no_audio(tmp_path):
    (tmp_path / "nothing.wav").touch()
    soundfile.write(tmp_path / "header.wav", np.zeros(0), 44100)
    assert (
        len(read_audio(tmp_path / "nothing.wav")) == len(read_audio(tmp_path / "header.wav")) == 0
    )


def test_each_unreadable_file_is_refused_with_its_cause(tmp_path):
    (tmp_path / "text.wav").write_text("This is not sound. " * 50)
    soundfile.write(tmp_path / "nan.wav", np.full(99, np.nan), SAMPLE_RATE, "FLOAT")
    soundfile.write(tmp_path / "long.wav", np.zeros(10 * LONGEST_FILE_S + 1), 10)
    causes = {"text": "is not WAV", "nan": "not numbers", "long": "longer than", "gone": "No such"}
    for name, cause in causes.items():
        with pytest.raises(GuidepostError, match=f"{name}.wav.*{cause}"):
            read_audio(tmp_path / f"{name}.wav")


def write_as_to_a_pipe(path, samples, rate):
    """An encoder that cannot go back leaves the header's count of samples at zero."""
    soundfile.write(path, samples, rate)
    flac = bytearray(path.read_bytes())
    flac[22:26] = bytes(4)
    path.write_bytes(flac)


def test_a_flac_that_does_not_state_its_length_is_read_up_to_the_limit(tmp_path, monkeypatch):
    write_as_to_a_pipe(file := tmp_path / "piped.flac", np.full(25 * 8000, 0.1), 8000)
    assert len(read_audio(file)) == 25 * SAMPLE_RATE
    monkeypatch.setattr("firmware_app.speech.audio.LONGEST_FILE_S", 20)
    with pytest.raises(GuidepostError, match="longer than"):
        read_audio(file)
