"""Whisper behind the engine interface."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.neural.arrays import load_array
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.speech.engine import Decoding, Hypothesis
from firmware_app.speech.whisper.encoder import Encoded, Encoder
from firmware_app.speech.whisper.padding import Padding
from firmware_app.speech.whisper.search import beam_search, extend_draft
from firmware_app.speech.whisper.tree import Decoder, TokenTree
from firmware_app.speech.whisper.vocabulary import END, Tokens, Vocabulary

_BEAM = 4  # the int8 kernels take four rows at a time, so a fifth is dear
_MOST_PHONES_A_TOKEN = 6
_LEAST_SHARE = 0.5  # of the best hypothesis's tokens
_MOST_DOUBT = 1.95  # see `_doubt`; clatter and babble that pass for voice activity are above it


def phone_layer_file(model: str) -> Path:
    """One linear layer from the encoder's frames to phones, as bench/speech/fit.py fits it."""
    return ENGLISH_DIR / f"phone-layer-{model}.npy"


class Whisper:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.vocabulary = Vocabulary(folder)
        self.padding: Padding | None = Padding.load(folder)  # None gives the full 30 s pass
        self._encoder = Encoder(folder, threads)
        self._decoder = Decoder(folder, threads)
        self._phone_layer = load_array(phone_layer_file(folder.name)).astype(np.float32)

    def encode(self, samples: Samples) -> Encoded:
        return self._encoder.encode(samples, self.padding)

    def listen(self, samples: Samples) -> TokenTree:
        """Encodes the audio. The tree can then score or search any token sequences against it."""
        return TokenTree(self._decoder, self.encode(samples).attention)

    def decode(self, samples: Samples) -> Decoding:
        encoded = self.encode(samples)
        tree = TokenTree(self._decoder, encoded.attention)
        phones = encoded.frames @ self._phone_layer[:-1] + self._phone_layer[-1]
        lengths = range(_fewest_tokens(phones), _most_tokens(samples))
        found = beam_search(tree, _BEAM, lengths, self._wording)
        found = [(tokens, score) for tokens, score in found if self._wording(tokens)]
        if not found or _doubt(tree, *found[0]) > _MOST_DOUBT:
            return Decoding()
        # A much shorter rival is cheap for the phrasings to explain, but leaves speech out.
        found = [each for each in found if len(each[0]) >= _LEAST_SHARE * len(found[0][0])]
        hypotheses = (Hypothesis(self.vocabulary.decode(tokens), total) for tokens, total in found)
        return Decoding(tuple(hypotheses), partial(self.score, tree), phones)

    def score(self, tree: TokenTree, sentences: Sequence[str]) -> list[float]:
        """The log-probability of each sentence, as the whole of what the tree heard."""
        sequences = [(*self.vocabulary.encode(sentence), END) for sentence in sentences]
        return [sum(scores) for scores in tree.score(sequences)]

    def stream(self) -> "WhisperStream":
        return WhisperStream(self)

    def _wording(self, tokens: Tokens) -> str:
        return spelling_key(self.vocabulary.decode(tokens))


class WhisperStream:
    """Decodes the whole audio again each time, with the last result as a draft."""

    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._draft: Tokens = ()

    def update(self, samples: Samples) -> str:
        tree = self._whisper.listen(samples)
        self._draft = extend_draft(tree, self._draft, _most_tokens(samples))
        return self._whisper.vocabulary.decode(self._draft)


def _fewest_tokens(phones: NDArray[np.float32]) -> int:
    """Whisper may stop after "Good morning!", though the phones show that more was said."""
    likeliest, blank = phones.argmax(axis=1), phones.shape[1] - 1
    onsets = (np.diff(likeliest, prepend=blank) != 0) & (likeliest != blank)
    return max(1, int(onsets.sum()) // _MOST_PHONES_A_TOKEN)


def _most_tokens(samples: Samples) -> int:
    """Nobody speaks faster than this, so more would be a hallucination."""
    return 8 + 7 * len(samples) // SAMPLE_RATE


def _doubt(tree: TokenTree, tokens: Tokens, log_probability: float) -> float:
    """Noise gives likely words with a high chance of no speech; babble gives unlikely words.

    Repeats are not counted, since Whisper grows sure of whatever it has already written.
    """
    return 2 * tree.no_speech() - log_probability / (len(set(tokens)) + 1)
