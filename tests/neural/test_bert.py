from firmware_app.neural.bert import Reranker, SpanReader

BRIDGE = "The bridge, of iron, was finished in 1877 by Eiffel's firm."


def test_the_passage_that_answers_scores_highest(paths):
    texts = ["Bananas are yellow.", BRIDGE, "The bridge is painted grey."]
    scores = Reranker(paths).scores("When was the bridge finished?", texts)
    assert scores[1] > scores[2] > scores[0]


def test_the_reader_finds_whole_words_and_knows_when_there_are_none(paths):
    reader = SpanReader(paths)
    best = reader.spans("When was the bridge finished?", BRIDGE)[0]
    assert BRIDGE[best.start : best.end] == "1877" and best.margin > 0
    assert reader.spans("Who painted the town hall?", BRIDGE)[0].margin < 0


def test_text_beyond_the_models_reach_is_cut(paths):
    long = "ᚠᚢᚦ ж " * 400
    assert len(Reranker(paths).scores(long[:500], [long])) == 1
    assert SpanReader(paths).spans(long[:500], long)
