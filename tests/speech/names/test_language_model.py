import pytest

from firmware_app.speech.names.language_model import START, LanguageModel, write_language_model
from firmware_app.speech.names.rarity import load_rarity


@pytest.fixture(scope="module")
def score(paths, tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    sentences = ["how high is $peak", "who lives in $city", "is $venue open"] * 50
    write_language_model(map(str.split, sentences), path)
    return LanguageModel(path, load_rarity(paths.built / "speech" / "base")).log_probability


def test_the_words_before_a_name_suggest_its_class(score):
    assert score(("high", "is"), "$peak") > score(("high", "is"), "$city") + 1


def test_a_class_backs_off_to_where_any_name_may_stand(score):
    assert score(("lives", "in"), "$venue") > score(("who", "lives"), "$venue") + 1
    assert score(("lives", "in"), "$unheard_of") > score(("who", "lives"), "$unheard_of") + 1


def test_words_outside_the_phrasings_are_priced_by_their_rarity(score):
    assert score(START, "how") > score(START, "people") > score(START, "ouagadougou") > -100
