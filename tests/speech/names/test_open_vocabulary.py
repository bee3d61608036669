"""Mishearings go in as text, as from an engine that gives nothing else."""

import pytest

from firmware_app.knowledge.building import build
from firmware_app.knowledge.records import Dataset, Naming, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Point
from firmware_app.speech.engine import Decoding, Hypothesis
from firmware_app.speech.names import lexicon
from firmware_app.speech.names.open_vocabulary import OpenVocabulary

NORTH, SOUTH = Point(60, 10), Point(-40, 170)


@pytest.fixture(scope="module")
def town(paths, tmp_path_factory):
    records = [
        Record(
            "town:1", "venue", "Brasserie Zolotnik", NORTH, 0.4, [Naming("Zolotnik", "partial")]
        ),
        Record(
            "town:2", "venue", "Jäätelöbaari", NORTH, 0.4, [Naming("Jäätelöbaari", "main", "fi")]
        ),
        Record("town:3", "venue", "Marlow Hall", NORTH, 0.4),
        Record("town:4", "venue", "Marlowe Hall", SOUTH, 0.4),
        Record("town:5", "venue", "Open", NORTH, 0.4),
        Record("town:6", "venue", "Quillfeather Tavern", NORTH, 0.1),
    ]
    path = tmp_path_factory.mktemp("town") / "site.sqlite"
    build(path, [Dataset(Source("town", "A test", "2026"), records)])
    return Knowledge(path, paths.world_database)


@pytest.fixture(scope="module")
def vocabulary(paths, town):
    return OpenVocabulary.load(paths.built / "speech", town, NORTH)


def read(vocabulary, text, context=None):
    return vocabulary.read(Decoding((Hypothesis(text),)), context or Context()).readings


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("When does Brassery Zollot Nick close?", "When does Brasserie Zolotnik close?"),
        ("where is zolotnick", "where is Zolotnik"),
        ("How far is Yatelabari?", "How far is Jäätelöbaari?"),
        ("Is Tashkant bigger than Bishkeck?", "Is Tashkent bigger than Bishkek?"),
        ("What is Kirgistan's capital?", "What is Kyrgyzstan's capital?"),
        ("And Lithuainia?", "And Lithuania?"),
    ],
)
def test_misheard_names_are_respelt_and_the_other_words_kept(vocabulary, heard, meant):
    assert read(vocabulary, heard)[0].text == meant


@pytest.mark.parametrize(
    "heard",
    [
        "Is the pharmacy open?",
        "Which country has the most people?",
        "My sister broke her umbrella.",
        "What is the population of Flumpington Snodbury?",
        "Yes.",
        "?",
    ],
)
def test_words_that_name_nothing_known_stay_as_heard(vocabulary, heard):
    best = read(vocabulary, heard)[0]
    assert (best.text, best.names) == (heard, ())


def test_of_two_homophones_the_near_one_wins_unless_the_other_was_just_mentioned(vocabulary, town):
    assert read(vocabulary, "Where is Marlo Haul?")[0].names == ("Marlow Hall",)
    context = Context(results=(town.entity("town:4"),))
    assert read(vocabulary, "Where is Marlo Haul?", context)[0].names == ("Marlowe Hall",)


def test_readings_share_one_probability_likeliest_first(vocabulary):
    probabilities = [each.probability for each in read(vocabulary, "What time is it in Sanana?")]
    assert 1 < len(probabilities) <= 5
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) <= 1.001


def test_a_name_too_rare_to_be_scanned_is_found_through_the_index(paths, town, monkeypatch):
    monkeypatch.setattr(lexicon, "_SCANNED", 2)
    vocabulary = OpenVocabulary.load(paths.built / "speech", town)
    assert read(vocabulary, "Where is Quilfether Tavern?")[0].names == ("Quillfeather Tavern",)
