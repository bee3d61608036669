import copy

import numpy as np
import pytest

from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE, DamagedAssetError
from firmware_app.speech.engines import open_whisper
from firmware_app.speech.whisper.search import extend_draft
from firmware_app.speech.whisper.vocabulary import END, Vocabulary

QUESTION = "What time does the museum open on Sunday?"


@pytest.fixture(params=["base", "tiny"])
def whisper(request, paths):
    return open_whisper(paths, request.param, 1)


def test_hypotheses_differ_in_their_words_and_the_best_is_right(whisper, say):
    hypotheses = whisper.decode(say(QUESTION)).hypotheses
    wordings = [spelling_key(each.text) for each in hypotheses]
    assert wordings[0] == spelling_key(QUESTION)
    assert len(set(wordings)) == len(wordings)


def test_a_tree_of_sentences_scores_as_each_does_token_by_token(whisper, say):
    texts = [QUESTION, "What time does the Ateneum open?", "Where is Ouagadougou?"]
    sequences = [(*whisper.vocabulary.encode(text), END) for text in texts]
    together = whisper.listen(say(QUESTION)).score(sequences)
    for tokens, scores in zip(sequences, together, strict=True):
        tree = whisper.listen(say(QUESTION))
        alone = [tree.following([tokens[:n]])[0][token] for n, token in enumerate(tokens)]
        np.testing.assert_allclose(scores, alone, atol=0.5)


def test_stand_in_padding_scores_like_the_full_thirty_seconds(whisper, say):
    full = copy.copy(whisper)
    full.padding = None
    short, long = (each.score(each.listen(say(QUESTION)), [QUESTION]) for each in (whisper, full))
    assert short == pytest.approx(long, abs=1)


def test_a_wrong_draft_does_not_change_the_result(whisper, say):
    drafts = [(), whisper.vocabulary.encode("What time does the moon rise in the north?")]
    first, second = (extend_draft(whisper.listen(say(QUESTION)), draft, 30) for draft in drafts)
    assert first == second


def test_a_long_question_is_heard_to_its_end(whisper, say):
    parts = [
        "We arrived this morning on the early train with two small children and a lot of luggage.",
        "The hotel will not let us into our room until three in the afternoon.",
        "It has started to rain and everybody is tired and hungry.",
        "Where is the nearest restaurant?",
    ]
    samples = say(" ".join(parts))
    assert len(samples) > 12 * SAMPLE_RATE
    heard = spelling_key(whisper.decode(samples).hypotheses[0].text)
    assert heard.startswith("we arrived")
    assert heard.endswith("nearest restaurant")


def test_names_in_any_script_can_be_scored(whisper):
    vocabulary = whisper.vocabulary
    assert vocabulary.decode(vocabulary.encode("São Paulo")) == "São Paulo"
    assert vocabulary.decode(vocabulary.encode("Москва")) == "Moskva"
    assert END not in vocabulary.encode("<|endoftext|>")


@pytest.mark.parametrize(
    "garbage",
    [np.full(99, 2**31 - 1, np.int32), np.arange(-50, 50, dtype=np.int32), np.ones(99), []],
)
def test_garbage_in_the_token_table_is_named_as_damage(paths, tmp_path, garbage):
    (tmp_path / "pieces.json").symlink_to(paths.built / "speech" / "base" / "pieces.json")
    np.save(tmp_path / "tokens.npy", garbage)
    with pytest.raises(DamagedAssetError, match=r"tokens\.npy"):
        Vocabulary(tmp_path)
