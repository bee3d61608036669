"""Plain Whisper with stand-in padding against the same graphs on the full 30 seconds."""

import argparse
import time
from pathlib import Path

from bench.speech.acoustics import recordings, word_error_rate
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.paths import Paths
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.whisper.engine import Whisper


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds accented/")
    parser.add_argument("--model", default="base")
    arguments = parser.parse_args()
    paths = Paths.resolve()
    whisper, gate = Whisper(paths.built / "speech" / arguments.model), VoiceActivity(paths)
    clips, rows = zip(*recordings(arguments.data / "accented"), strict=True)
    print(f"{len(clips)} clips of {sum(map(len, clips)) / len(clips) / SAMPLE_RATE:.1f} s")
    for label, padding in (("stand-ins", whisper.padding), ("full 30 s", None)):
        whisper.padding = padding
        start = time.process_time()
        decodings = (whisper.decode(gate.speech_in(clip)) for clip in clips)
        heard = [each.hypotheses[0].text if each.hypotheses else "" for each in decodings]
        cpu_ms = 1000 * (time.process_time() - start) / len(clips)
        errors = word_error_rate([row["text"] for row in rows], heard)
        print(f"{label}: WER {errors:.1f}, {cpu_ms:.0f} ms of CPU, {heard.count('')} unheard")


if __name__ == "__main__":
    main()
