# /// script
# requires-python = ">=3.11"
# dependencies = ["faster-whisper==1.2.1", "pocketsphinx==5.1.1", "soundfile"]
# ///
"""Another recogniser on one thread, behind the lines of `guidepost ask --batch`.

    uv run --script peer.py faster-whisper|pocketsphinx|moonshine [MODEL]

faster-whisper needs an older tokenizers than Guidepost, hence an environment of its own.
Moonshine runs in Guidepost's, which has sherpa-onnx.
"""

import json
import sys
from pathlib import Path

import soundfile


def moonshine(folder: str):
    from firmware_app.speech.sherpa.files import choose_files
    from firmware_app.speech.sherpa.moonshine import Moonshine

    chosen = choose_files(folder, (file.name for file in Path(folder).iterdir()))
    return Moonshine({job: Path(folder, name) for job, name in chosen.items()}, threads=1).update


def faster_whisper(name: str):
    """At its fastest: greedy, told the language, with no timestamps and no second tries."""
    from faster_whisper import WhisperModel

    model = WhisperModel(name, "cpu", compute_type="int8", cpu_threads=1)

    def transcribe(samples):
        segments, _ = model.transcribe(
            samples, "en", beam_size=1, temperature=0, without_timestamps=True
        )
        return "".join(segment.text for segment in segments)

    return transcribe


def pocketsphinx():
    from pocketsphinx import Decoder

    decoder = Decoder(loglevel="FATAL")

    def transcribe(samples):
        decoder.start_utt()
        decoder.process_raw((samples * 32767).astype("<i2").tobytes(), full_utt=True)
        decoder.end_utt()
        return found.hypstr if (found := decoder.hyp()) else ""

    return transcribe


if __name__ == "__main__":
    peers = {"moonshine": moonshine, "faster-whisper": faster_whisper, "pocketsphinx": pocketsphinx}
    transcribe = peers[sys.argv[1]](*sys.argv[2:])
    for line in sys.stdin:
        samples, _ = soundfile.read(json.loads(line)["audio"], dtype="float32")
        print(json.dumps({"heard": transcribe(samples)}), flush=True)
