"""Memory and speed of spoken replies.

python bench/voice.py
"""

import re
from contextlib import closing
from pathlib import Path

import psutil

from firmware_app.messages import SAMPLE_RATE, Reply, ReplyKind
from firmware_app.settings.paths import Paths
from firmware_app.speech.narrator import Narrator

REPLY = Reply(
    "",
    ReplyKind.ANSWER,
    "Tidewater Museum, 320 m",
    "Tidewater Museum is 320 m west of here in a straight line, about 5 min on foot. "
    "The address is 4 Rope Walk. Open until 21:00.",
)


def speak(narrator, process):
    """Each sentence's CPU time and its length, in seconds."""
    spent, sentences = sum(process.cpu_times()[:2]), []
    for samples in narrator.sentences(REPLY):
        before, spent = spent, sum(process.cpu_times()[:2])
        sentences.append((spent - before, len(samples) / SAMPLE_RATE))
    return sentences


def main():
    with closing(Narrator(Paths.resolve())) as narrator:
        narrator.prepare()
        (process,) = psutil.Process().children()
        cold = speak(narrator, process)
        warm = speak(narrator, process)
        status = Path(f"/proc/{process.pid}/status").read_text()
    mib = {name: int(size) // 1024 for name, size in re.findall(r"(\w+):\s+(\d+) kB", status)}
    cpu_s, sound_s = map(sum, zip(*warm, strict=True))
    print(f"loading: {cold[0][0] - warm[0][0]:.2f} s of CPU")
    print(
        f"the headline: {warm[0][0]:.2f} s of CPU; each second of speech: {cpu_s / sound_s:.2f} s"
    )
    print(
        f"peak: {mib['VmHWM']} MiB; afterwards {mib['RssAnon']} MiB that is not mapped from files"
    )


if __name__ == "__main__":
    main()
