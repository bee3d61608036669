from firmware_app.language.sentences import LONGEST_SENTENCE, names_in, split_sentences, stems
from firmware_app.language.text import words


def test_an_abbreviation_or_a_decimal_point_ends_no_sentence():
    text = 'St. Olaf\'s, by J. S. Sirén, is 1.5 km off (c. 1250). "Go!" he said. 1847 came.[2] End'
    assert split_sentences(text) == [
        "St. Olaf's, by J. S. Sirén, is 1.5 km off (c. 1250).",
        '"Go!" he said.',
        "1847 came.[2]",
        "End",
    ]


def test_text_with_no_stops_is_cut_and_none_is_lost():
    parts = split_sentences("and so on " * 500)
    assert max(map(len, parts)) <= LONGEST_SENTENCE and " ".join(parts).count("on") == 500


def test_each_word_has_one_stem():
    text = "Putte's cafés were BUILDING 12345678901 ships & Żubrówka"
    assert len(stems(text)) == len(words(text)) and stems("cafés building") == stems("cafe builds")


def test_a_capital_that_only_opens_a_sentence_is_no_name():
    assert names_in("Boats leave St. Peter's Quay. In Porto it rains.") == [
        "St. Peter's Quay",
        "Porto",
    ]
