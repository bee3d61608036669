"""Audio files, as the samples that the recogniser takes."""

from io import BytesIO
from pathlib import Path

import numpy as np
import soundfile
import soxr

from firmware_app.messages import SAMPLE_RATE, GuidepostError, Samples

LONGEST_QUESTION_S = 20
LONGEST_FILE_S = 3600
_BLOCK_S = 10
_UNKNOWN_LENGTH = 2**63 - 1  # what libsndfile reports of a FLAC that was written to a pipe


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        return False  # or soundfile seeks after each block, which the MP3 decoder complains of


def read_audio(path: Path) -> Samples:
    """Reads WAV, FLAC, OGG or MP3, at any rate and with any number of channels."""
    too_long = GuidepostError(f"{path} is longer than {LONGEST_FILE_S // 60} minutes.")
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                return np.zeros(0, np.float32)
            with _Forwards(file if file.seekable() else BytesIO(file.read())) as sound:
                if LONGEST_FILE_S * sound.samplerate < sound.frames < _UNKNOWN_LENGTH:
                    raise too_long
                samples = _read_blocks(sound)
    except OSError as error:
        raise GuidepostError(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.SoundFileError as error:
        raise GuidepostError(f"{path} is damaged, or is not WAV, FLAC, OGG or MP3.") from error
    if len(samples) > LONGEST_FILE_S * SAMPLE_RATE:
        raise too_long
    if not np.isfinite(samples).all():
        raise GuidepostError(f"{path} is damaged: some of its samples are not numbers.")
    return samples.clip(-1, 1, out=samples)


def _read_blocks(sound: soundfile.SoundFile) -> Samples:
    """So that a long recording is never held whole at its own rate and channels.

    Stops one block past the limit.
    """
    resampler = soxr.ResampleStream(sound.samplerate, SAMPLE_RATE, 1)
    parts = []
    for _ in range(LONGEST_FILE_S // _BLOCK_S + 1):
        block = sound.read(_BLOCK_S * sound.samplerate, "float32", always_2d=True)
        if not len(block):
            break
        parts.append(resampler.resample_chunk(block.mean(axis=1)))
    return np.concatenate([*parts, resampler.resample_chunk(np.zeros(0, np.float32), last=True)])


def resample(samples: Samples, rate: int) -> Samples:
    """From `rate` to `SAMPLE_RATE`."""
    return np.asarray(soxr.resample(samples, rate, SAMPLE_RATE), np.float32).clip(-1, 1)
