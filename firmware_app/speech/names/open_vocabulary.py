"""From an engine's hypotheses to readings in which the names are right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import has_phrase, spelling_key
from firmware_app.messages import Context, Hearing, Point, Reading
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.speech.engine import Decoding, Scorer
from firmware_app.speech.names.alignment import PhoneAligner
from firmware_app.speech.names.evidence import Evidence, Floats, gather_evidence
from firmware_app.speech.names.language_model import LANGUAGE_MODEL_FOLDER, LanguageModel
from firmware_app.speech.names.lattice import Candidate, best_worded, find_candidates
from firmware_app.speech.names.lexicon import Lexicon
from firmware_app.speech.names.ranker import Fitted
from firmware_app.speech.names.rarity import Rarity, load_rarity
from firmware_app.speech.names.spans import Matcher
from firmware_app.speech.names.transcript import Transcript

FITTED_FILE = ENGLISH_DIR / "hearing.json"

_RESCORED = 6
_WORTH_RESCORING = 0.004
_READINGS = 5
_MENTIONED_ODDS = 4.0  # the rankers are fitted on questions that open a conversation
_CLEARLY_NAMELESS = 0.8
_WORTH_READING = 0.003


@dataclass(frozen=True)
class OpenVocabulary:
    model: LanguageModel
    lexicon: Lexicon
    rarity: Rarity
    fitted: Fitted

    @classmethod
    def load(
        cls, folder: Path, knowledge: Knowledge, near: Point | None = None
    ) -> "OpenVocabulary":
        """`folder` is what `prepare` built."""
        rarity = load_rarity(folder / "base")
        model = LanguageModel(folder / LANGUAGE_MODEL_FOLDER, rarity)
        return cls(model, Lexicon(knowledge, near), rarity, Fitted.load(FITTED_FILE))

    def read(self, decoding: Decoding, context: Context) -> Hearing:
        if not decoding.hypotheses:
            return Hearing()
        candidates, evidence = self.propose(decoding, context)
        ranker = self.fitted.by_text if decoding.phones is None else self.fitted.by_phones
        probabilities = ranker.probabilities(evidence)
        if decoding.score and decoding.phones is not None:
            candidates, evidence = rescore(candidates, evidence, probabilities, decoding.score)
            probabilities = self.fitted.by_audio.probabilities(evidence)
        probabilities *= [_MENTIONED_ODDS if each.has_mentioned_name else 1 for each in candidates]
        return Hearing(to_readings(candidates, probabilities))

    def propose(self, decoding: Decoding, context: Context) -> tuple[list[Candidate], Evidence]:
        """The sentences that may have been said. The first has no known name."""
        confusion = self.fitted.confusion
        aligner = None if decoding.phones is None else PhoneAligner(decoding.phones)
        transcripts = [Transcript(each, self.model, aligner) for each in decoding.hypotheses]
        offered = [choice.entity for choice in context.choices if choice.entity]
        entities = offered or [*context.subjects, *context.results]
        mentioned = self.lexicon.mentioned(entity.id for entity in entities)
        matcher = Matcher(self.model, self.lexicon, confusion, mentioned, aligner)
        spans = matcher.find_spans(transcripts)
        candidates = find_candidates(transcripts, spans, self.model, confusion)
        strictness = self.model.strictness
        evidence = gather_evidence(candidates, transcripts, confusion, self.rarity, strictness)
        # A garbled transcript makes the best case for an unknown name, but not the best text.
        as_heard = best_worded(transcripts, self.model)
        return [replace(candidates[0], transcript=as_heard), *candidates[1:]], evidence


def rescore(
    candidates: Sequence[Candidate], evidence: Evidence, probabilities: Floats, score: Scorer
) -> tuple[list[Candidate], Evidence]:
    """Weighs the likeliest few against the audio. A sure first pass leaves nothing to weigh."""
    likeliest = np.argsort(-probabilities)[:_RESCORED]
    chosen = sorted({0, *likeliest[probabilities[likeliest] >= _WORTH_RESCORING].tolist()})
    kept = [candidates[number] for number in chosen]
    # The audio cannot tell homophones apart: scoring them would only measure spelling habits.
    texts = [candidate.text(respell_homophones=False) for candidate in kept]
    changed = [n for n, candidate in enumerate(kept) if texts[n] != candidate.transcript.text]
    losses = np.zeros(len(kept))
    for number, fit in zip(changed, score([texts[n] for n in changed]), strict=True):
        losses[number] = kept[number].transcript.log_probability - fit
    return kept, evidence.of(chosen).with_acoustics(losses)


def to_readings(candidates: Sequence[Candidate], probabilities: Floats) -> tuple[Reading, ...]:
    """The first candidate also stands for "none of these", which is no reading at all.

    So the more it is in doubt, the less of its probability is for the words as they were heard.
    """
    shares: list[float] = probabilities.tolist()
    texts = [candidate.text() for candidate in candidates]
    keys = list(map(spelling_key, texts))
    as_heard = keys[0]
    spelt_out = [
        number
        for number, candidate in enumerate(candidates)
        if number and all(has_phrase(as_heard, name) for name in candidate.names)
    ]
    if spelt_out:  # the words as heard already hold known names, so the two are one reading
        keys[0] = keys[max(spelt_out, key=lambda n: (keys[n] == keys[0], shares[n]))]
    else:
        shares[0] *= min(shares[0] / _CLEARLY_NAMELESS, 1) ** 2
    readings: dict[str, Reading] = {}
    for number in np.argsort(shares)[::-1]:
        fresh = Reading(texts[number], 0.0, candidates[number].names, keys[number] == as_heard)
        same = readings.get(keys[number], fresh)
        readings[keys[number]] = replace(
            same, probability=min(same.probability + shares[number], 1)
        )
    likeliest, *others = sorted(readings.values(), key=lambda each: -each.probability)[:_READINGS]
    return likeliest, *(each for each in others if each.probability >= _WORTH_READING)
