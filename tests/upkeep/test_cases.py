import pytest

from firmware_app.messages import GuidepostError, Reply, ReplyKind
from firmware_app.upkeep.cases import Turn, read_cases

REPLY = Reply(
    "only heard",
    ReplyKind.ANSWER,
    "No, São Tomé-Príncipe",
    "Ring +358 (9) 123 45.",
    values=(3, 250.5),
    choices=("Nigeria",),
)


@pytest.mark.parametrize(
    ("check", "holding", "failing"),
    [
        ("kind", "answer", "unknown"),
        ("kind", ["clarify", "answer"], ["clarify", "social"]),
        ("any", ["Mali", "sao tome principe"], ["Niger", "only heard"]),
        ("all", [["NIGERIA"], ["Chad", "ring"]], [["Nigeria"], ["Chad"]]),
        ("none", ["Niger"], ["Mali", "Tomé"]),
        ("number", [250.5, 300], [4, 250]),
        ("verdict", "no", "n"),
        ("digits", "912345", "3589124"),
    ],
)
def test_each_check_holds_and_fails_as_documented(check, holding, failing):
    assert not list(Turn(say="", **{check: holding}).failures(REPLY))
    assert list(Turn(say="", **{check: failing}).failures(REPLY))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "holds no cases"),
        ('{"turns": [{"say": "hi"}]}\n\n{"turns"', "line 3: Invalid JSON"),
        ('{"turns": [{"say": "hi", "any": "Oslo"}]}', r"line 1: turns\.0\.any"),
    ],
)
def test_a_bad_file_of_cases_is_refused_with_the_place(tmp_path, text, message):
    (tmp_path / "cases.jsonl").write_text(text)
    with pytest.raises(GuidepostError, match=message):
        read_cases(tmp_path / "cases.jsonl")
