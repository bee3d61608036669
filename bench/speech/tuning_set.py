"""The generated speech that the open vocabulary is fitted on, decoded once and cached."""

import pickle
import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from piper.phonemize_espeak import EspeakPhonemizer

from bench.speech.acoustics import in_room, made_up_room, with_noise
from bench.speech.questions import (
    WORDINGS,
    Question,
    as_unknown,
    ask_about,
    large_cities,
    names_of,
    share_of,
    unknown_towns,
)
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phrasings import sentences
from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import resample
from firmware_app.speech.engine import Hypothesis
from firmware_app.speech.whisper.engine import Whisper

_VOICES = (
    *["en_US-ljspeech-medium"] * 7, *["en_US-john-medium"] * 8, "en_GB-cori-high",
    "espeak:en-us+f2",
    "espeak:en-us", "espeak:en-gb+f3", "espeak:en-gb-scotland",
)  # fmt: skip
_WORDINGS = WORDINGS["tune"]
_OTHER_KINDS = ("region", "peak", "river", "lake", "sea", "desert", "island", "landmark")
_MADE_UP_VENUES = (
    "Hotel {}",
    "Cafe {}",
    "the {} Museum",
    "Restaurant {}",
    "{} Bar",
    "{}",
    "{}",
    "{} Gallery",
)
_NATIVE_VOICES = ("fi", "de", "fr", "es", "it", "pt", "pl", "tr", "id", "nl", "sv")
_NATIVE_SHARE = 0.25


def tuning_questions(knowledge: Knowledge, cities500: Path, wordnet: Path) -> list[Question]:
    def about(names: Sequence[str], count: int, kind: str) -> list[Question]:
        return ask_about(names, count, _WORDINGS[kind], _VOICES)

    def names(*kinds: str) -> list[str]:
        return names_of([entity for kind in kinds for entity in knowledge.of_kind(kind)], "tune")

    rng = random.Random(0)
    towns = unknown_towns(knowledge, cities500, "tune")
    examples = re.findall(r'"([a-z][a-z ]{15,45})"', (wordnet / "data.verb").read_text())
    everyday = [f"{example.capitalize()}." for example in rng.sample(examples, 300)]
    nouns = sorted({example.split()[-1].title() for example in examples})
    made_up = [rng.choice(_MADE_UP_VENUES).format(town) for town in towns[-170:]]
    made_up += [
        rng.choice(_MADE_UP_VENUES).format(" ".join(rng.sample(nouns, rng.randint(1, 2))))
        for _ in range(110)
    ]
    aliases = [
        name.text for name in knowledge.names(least_prior=0.3) if name.role in ("alias", "partial")
    ]
    known = [
        *about(names("venue"), 750, "venue"),
        *about(names("street"), 60, "venue"),
        *about(names_of(large_cities(knowledge), "tune"), 700, "city"),
        *about(names("city"), 120, "city"),
        *about(names("country"), 150, "country"),
        *about(names(*_OTHER_KINDS), 150, "other"),
        *about(share_of(aliases, "tune"), 100, "other"),
    ]
    return [
        *(_said_natively(question, knowledge) for question in known),
        *as_unknown(about(towns, 300, "city") + about(made_up, len(made_up), "venue")),
        *(Question(text, rng.choice(_VOICES)) for text in _WORDINGS["none"] * 3 + everyday),
        *_from_phrasings(knowledge, 450),
    ]


def _said_natively(question: Question, knowledge: Knowledge) -> Question:
    """Now and then, with the name in its own language's phonemes."""
    name = question.names[0]
    language = knowledge.named([spelling_key(name)])[0].language
    chosen = random.Random(question.text).random() < _NATIVE_SHARE
    if not chosen or language not in _NATIVE_VOICES or question.voice.startswith("espeak"):
        return question
    phonemes = "".join(
        sign for part in EspeakPhonemizer().phonemize(language, name) for sign in part
    )
    return replace(question, text=question.text.replace(name, f"[[{phonemes}]]"))


def _from_phrasings(knowledge: Knowledge, count: int) -> list[Question]:
    names: dict[str, list[str]] = {}
    for name in knowledge.names(least_prior=0.35):
        if name.role in ("main", "demonym"):
            names.setdefault(
                f"${name.entity.kind if name.role == 'main' else name.role}", []
            ).append(name.text)
    names = {token: share_of(texts, "tune") for token, texts in names.items()}
    return fill_phrasings(ENGLISH_DIR, names, count)


def fill_phrasings(folder: Path, names: dict[str, list[str]], count: int) -> list[Question]:
    """`names` is by class token."""
    rng = random.Random(1)
    questions = []
    for tokens in sentences(folder, count, seed=1):
        if all(names.get(token) for token in tokens if token.startswith("$")):
            words = [rng.choice(names[token]) if token in names else token for token in tokens]
            said = tuple(word for word, token in zip(words, tokens, strict=True) if token in names)
            questions.append(Question(" ".join(words) + "?", rng.choice(_VOICES), said))
    return questions


@dataclass
class Take:
    """One playing of a question, and what Whisper made of it."""

    question: Question
    condition: str  # clean, noise, room or both
    hypotheses: tuple[Hypothesis, ...] = ()
    scores: dict[str, float] = field(default_factory=dict)


class Studio:
    """Plays each question clean and once more in noise, a room or both."""

    def __init__(self, paths: Paths, cache: Path) -> None:
        self._whisper = Whisper(paths.built / "speech" / "base")
        self._gate = VoiceActivity(paths)
        self._cache = cache
        self._file = cache / "takes.pickle"
        self._takes = pickle.loads(self._file.read_bytes()) if self._file.exists() else {}
        talk = [
            Question(text, voice).audio(cache)
            for text in _WORDINGS["none"][-20:]
            for voice in sorted(set(_VOICES))
        ]
        rng = np.random.default_rng(0)
        stream = np.concatenate(talk)
        babble = sum(np.roll(stream, rng.integers(len(stream))) for _ in range(12))[
            : 60 * SAMPLE_RATE
        ]
        rumble = np.convolve(rng.normal(size=10 * SAMPLE_RATE), 0.9 ** np.arange(60))
        self._noises = [in_room(babble, made_up_room(rng))] * 2 + [rumble]

    def takes(self, questions: Sequence[Question]) -> list[Take]:
        keys = [
            (question, condition)
            for question in dict.fromkeys(questions)
            for condition in (
                "clean",
                random.Random(question.text).choice(["noise", "room"] * 2 + ["both"]),
            )
        ]
        for key in keys:
            if key not in self._takes:
                take = Take(*key)
                take.hypotheses = self._whisper.decode(self.audio(take)).hypotheses
                self._takes[key] = take
        self.save()
        return [self._takes[key] for key in keys]

    def score(self, take: Take, texts: Sequence[str]) -> list[float]:
        if new := [text for text in texts if text not in take.scores]:
            scores = self._whisper.score(self._whisper.listen(self.audio(take)), new)
            take.scores |= zip(new, scores, strict=True)
        return [take.scores[text] for text in texts]

    def save(self) -> None:
        self._file.write_bytes(pickle.dumps(self._takes))

    def audio(self, take: Take) -> Samples:
        rng = np.random.default_rng(zlib.crc32(repr((take.question.text, take.condition)).encode()))
        # Another speed is also another pitch and another size of throat.
        samples = resample(take.question.audio(self._cache), 400 * int(rng.integers(36, 45)))
        if take.condition in ("room", "both"):
            samples = in_room(samples, made_up_room(rng))
        if take.condition in ("noise", "both"):
            samples = with_noise(samples, self._noises[rng.integers(3)], rng.uniform(8, 20), rng)
        return self._gate.speech_in(samples)
