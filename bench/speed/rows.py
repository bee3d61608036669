"""Each part of the benchmark prints its rows of one table."""

import json
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import soundfile

from bench.speech.questions import Question
from bench.speed.appliance import serve
from bench.speed.clips import Clip, after_phrase
from bench.speed.homes import GUIDEPOST, SMALL, Home
from bench.speed.throttle import held, true_share
from bench.speed.timing import Run, commands_ms, replayed, side_by_side
from bench.wake.measure import VOICES
from firmware_app.language.text import has_phrase
from firmware_app.messages import SAMPLE_RATE
from firmware_app.neural.fetching import fetch
from firmware_app.neural.manifest import read_manifest
from firmware_app.settings.paths import Paths

_PEER = Path(__file__).with_name("peer.py")
_TYPED = (
    "What is the capital of Portugal?",
    "Is the Ateneum open on Mondays?",
    "Where is the nearest pharmacy?",
    "How many people live in Nairobi?",
    "Which is higher, Kilimanjaro or Mont Blanc?",
)
_PROSE = ("Who ruled Finland before Russia?", "When did Portugal enter the EC?")
_JITTER_MS = 20  # one block of the microphone's; less is the sound server's jitter


def row(measure: str, figure: str, target: str = "", met: bool = True) -> None:
    print(
        f"| {measure} | {figure} | {target} | {'' if not target else 'met' if met else 'MISSED'} |"
    )


def spread(ms: list[float]) -> str:
    return f"median {np.median(ms):.0f} ms, p95 {np.percentile(ms, 95):.0f} ms"


def live_texts(run: Run) -> str:
    return f"{np.mean([len(reply['partials']) for reply in run.replies]):.1f} live texts a question"


@dataclass
class Benchmark:
    clips: list[Clip]
    visits: int  # of the clips, played in real time
    cache: Path
    folder: Path
    faster_whisper: str

    def home(self, model: str = "base") -> Home:
        return Home(self.folder / model, {"speech.model": model})

    def whole_files(self, peers: dict[str, list[object]], ours: tuple[str, ...]) -> dict[str, Run]:
        paths = Paths.resolve()
        [entry] = (entry for entry in read_manifest() if entry.name == "moonshine-tiny")
        fetch(entry, paths.downloads)
        moonshine = [sys.executable, _PEER, "moonshine", paths.downloads / entry.name]
        home = self.home()
        commands = {size: ([GUIDEPOST, "ask", "--batch"], self.home(size)) for size in ours}
        commands |= {name: (run, home) for name, run in {"Moonshine": moonshine, **peers}.items()}
        return side_by_side(commands, [clip.released for clip in self.clips])

    def peers(self) -> None:
        apart = [sys.executable, "-m", "uv", "run", "--quiet", "--script", _PEER]
        others = {
            "faster-whisper": [*apart, "faster-whisper", self.faster_whisper],
            "PocketSphinx": [*apart, "pocketsphinx"],
        }
        runs = self.whole_files(others, ("base", "tiny"))
        ms = {name: np.median(run.ms) for name, run in runs.items()}
        errors = {name: self.name_errors(run) for name, run in runs.items()}
        for name, run in runs.items():
            row(f"{name}, whole file", f"{spread(run.ms)}; {errors[name]:.0%} of names wrong")
        for size, most in (("base", 2), ("tiny", 1)):
            ratio = ms[size] / ms["Moonshine"]
            row(f"{size}, no head start", f"{ratio:.2f}x Moonshine", f"{most}x", ratio <= most)
        gain = ms["faster-whisper"] / ms["base"]
        row("base against faster-whisper", f"{gain:.1f}x faster", "5x", gain >= 5)
        share = errors["base"] / min(errors[name] for name in ("Moonshine", *others))
        row("name errors", f"{share:.2f} of the best peer's", "a third", share <= 1 / 3)

    def name_errors(self, run: Run) -> float:
        pairs = zip(self.clips, run.replies, strict=False)
        return float(np.mean([not has_phrase(reply["heard"], clip.name) for clip, reply in pairs]))

    def button(self) -> None:
        clips = self.clips[: self.visits]
        moonshine = np.median(self.whole_files({}, ())["Moonshine"].ms[: self.visits])
        run = replayed(self.home(), [clip.released for clip in clips])
        median, p95 = np.percentile(run.ms, [50, 95]) / moonshine
        figure = f"{spread(run.ms)}: {median:.2f}x and {p95:.2f}x Moonshine's {moonshine:.0f} ms"
        met = median <= 0.5 and p95 <= 1
        row("release to screen, 200 ms after the last word", figure, "0.5x and 1x", met)
        row("in those visits", f"{self.name_errors(run):.0%} of names wrong; {live_texts(run)}")
        cut = replayed(self.home(), [clip.cut for clip in clips[: self.visits // 2]])
        row("release to screen, on the last word", spread(cut.ms))

    def wake(self) -> None:
        run = replayed(self.home(), [clip.woken for clip in self.clips[: self.visits]], "--wake")
        figure = f"{spread(run.ms)}; {len(run.ms)} of {len(run.replies)} woke"
        row("last word to answer, in wake mode", figure, "median 600 ms", np.median(run.ms) <= 600)

    def half(self) -> None:
        self.held_to(1 / 2, self.home(), "base", most=400)

    def eighth(self) -> None:
        """With the settings that `doctor` advises on that share of a core."""
        share, command = 1 / 8, [GUIDEPOST, "doctor", "question", "--json"]
        with held(command, share, env=self.home().environment, stdout=subprocess.PIPE) as doctor:
            advice = json.load(doctor.stdout)
        model, reader = advice["speech_model"], json.dumps(advice["prose_reader"])
        home = Home(self.folder / "advised", {"speech.model": model, "prose.reader": reader})
        self.held_to(share, home, f"{model}, reader {reader}", most=1200)
        session = serve(home, self.spoken[-2:], pause_s=12, share=share)
        figure = f"{session.lost_ms:.0f} ms; {session.answered} of 2 answered"
        row("audio lost there, woken by voice", figure, "none", session.lost_ms < _JITTER_MS)

    def held_to(self, share: float, home: Home, settings: str, most: int) -> None:
        run = replayed(home, [clip.released for clip in self.clips[: self.visits]], share=share)
        measure = f"release to screen on {true_share(share):.3f} of a core, {settings}"
        figure = f"{spread(run.ms)}; {live_texts(run)}"
        row(measure, figure, f"p95 {most} ms", np.percentile(run.ms, 95) <= most)

    @cached_property
    def spoken(self) -> list[Path]:
        """With the wake phrase. Some load the prose reader."""
        files = []
        for number, text in enumerate((*_PROSE, *_TYPED[:3:2])):
            files.append(self.folder / f"spoken-{number}.wav")
            samples = after_phrase(Question(text, VOICES[0]), self.cache)
            soundfile.write(files[-1], samples, SAMPLE_RATE)
        return files

    def memory(self) -> None:
        small = Home(self.folder / "small", SMALL)
        for profile, home, most in (("everything on", self.home(), 600), ("small", small, 350)):
            session = serve(home, self.spoken, pause_s=8 if home is not small else 2)
            memory = f"{session.peak_mib:.0f} MiB, or {session.summed_mib:.0f} by adding up RSS"
            figure = f"{memory}; {session.answered} of {len(self.spoken)} answered"
            row(f"peak memory, {profile}", figure, f"{most} MiB", session.peak_mib <= most)

    def commands(self) -> None:
        home = self.home()
        times = {
            "start to ready": ([serve(home, [], pause_s=1).ready_ms for _ in range(3)], 2000),
            "`--help`": (commands_ms(home, [["--help"]] * 9), 200),
            "`status`": (commands_ms(home, [["status"]] * 9), 200),
            "one typed `ask`": (commands_ms(home, [["ask", text] for text in _TYPED * 2]), 700),
            "one typed `ask`, read from prose": (
                commands_ms(home, [["ask", text] for text in _PROSE * 2]),
                700,
            ),
        }
        for measure, (ms, most) in times.items():
            row(measure, f"{np.median(ms):.0f} ms", f"{most} ms", np.median(ms) <= most)
