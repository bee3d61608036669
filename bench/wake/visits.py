"""The phrase and a question, played in real time into the kiosk's loop, with no button."""

import argparse
from pathlib import Path

import numpy as np

from bench.speech.acoustics import recordings, with_noise
from bench.speech.questions import Question
from bench.wake.measure import VOICES
from firmware_app.cli.kiosk_access import open_answerer
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.kiosk.replay import Replay
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.paths import Paths
from firmware_app.speech.wake.phrase import Phrase

_ANSWERS = {
    "what is the capital of Canada?": "Ottawa",
    "which currency does Japan use?": "yen",
    "is Spain bigger than Italy?": "Yes",
    "what language do they speak in Brazil?": "Portuguese",
    "tell me the capital of Egypt.": "Cairo",
    "in which country is Berlin?": "Germany",
}
_SNR_DB = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds noise/")
    parser.add_argument("cache", type=Path, help="for synthetic speech")
    arguments = parser.parse_args()
    answerer, rng = open_answerer(Paths.resolve()), np.random.default_rng(0)
    phrase = answerer.settings.wake.phrase
    noises = [noise for noise, _ in recordings(arguments.data / "noise")]
    styles = {"in one breath": [f"{phrase} {{}}"], "after a pause": [f"{phrase}.", "{}"]}
    with Replay(answerer, SimulatedDisplay((320, 240)), phrase=Phrase(phrase)) as kiosk:
        for style, parts in styles.items():
            right, latencies = 0, []
            for question, answer in _ANSWERS.items():
                for voice in VOICES:
                    said = [
                        Question(p.format(question), voice).audio(arguments.cache) for p in parts
                    ]
                    audio = np.concatenate([np.pad(part, (0, SAMPLE_RATE)) for part in said])
                    noise = noises[len(latencies) % len(noises)]
                    visit = kiosk.visit_by_voice(with_noise(audio, noise, _SNR_DB, rng))
                    latencies.append(visit.latency_ms)
                    if answer in visit.reply.answer:
                        right += 1
                    else:
                        print(f"  {question} ({voice}) was heard as {visit.reply.heard!r}")
            print(
                f"{style}: {right} of {len(latencies)} right, median {np.median(latencies):.0f} ms"
            )


if __name__ == "__main__":
    main()
