import random

from rapidfuzz.distance import Indel

from firmware_app.speech.names.scanning import Scanner


def test_distances_are_those_of_insertions_and_deletions_at_every_length():
    rng = random.Random(0)
    strings = ["".join(rng.choices("aeptk", k=length)) for length in range(65) for _ in range(3)]
    queries = ["", "x", "pat", "pate", "pat", "paxk", *rng.sample(strings[:150], 12)]
    for query, distances in Scanner(strings).distances(queries).items():
        assert distances.tolist() == [Indel.distance(query, string) for string in strings]


def test_an_empty_list_has_no_distances():
    assert not len(Scanner([]).distances(["pat"])["pat"])
