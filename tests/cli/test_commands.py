"""Each command, run as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr
from PIL import Image

from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.config import save_setting

FIELDS = "heard kind answer detail values about choices source confidence ms"


@pytest.fixture
def guidepost(new_home, tmp_path):
    env = os.environ | new_home.variables

    def run(*arguments, stdin="", status=0):
        command = [Path(sys.executable).with_name("guidepost"), *arguments]
        result = subprocess.run(
            command, input=stdin, env=env, cwd=tmp_path, capture_output=True, text=True
        )
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def recording(say, tmp_path):
    speech = soxr.resample(say("What is the capital of France?"), SAMPLE_RATE, 44_100)
    soundfile.write(tmp_path / "question.flac", np.stack([speech, speech], axis=1), 44_100)
    (tmp_path / "empty.wav").touch()
    return "question.flac"


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def jsonl(*values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


def test_ask_prints_the_reply_format_and_draws_the_screen(guidepost, tmp_path):
    [reply] = lines(guidepost("ask", "--json", "--screen", "s.png", "capital of Peru"))
    assert [key for key in reply if key != "suggestion"] == FIELDS.split()
    assert (reply["kind"], "Lima" in reply["answer"]) == ("answer", True)
    assert Image.open(tmp_path / "s.png").size == (320, 240)


def test_the_prompt_answers_each_line(guidepost):
    said = guidepost("ask", stdin="capital of Peru\n\ncapital of Kenya\n").stdout
    assert said.index("Lima") < said.index("Nairobi")


def test_a_batch_keeps_one_line_for_each_whatever_is_wrong_with_it(guidepost, recording):
    stdin = jsonl(
        {"text": "what time is it in Tokyo", "at": "2027-03-10T11:00"},
        {"audio": recording, "new": True},
        {"text": "what is its population"},
        {"text": "what is its population", "new": True},
        {"audio": "empty.wav"},
        {"text": '"Oslo" AND (NEAR OR'},
    )
    bad = jsonl({"audio": "none.wav"}, {"audio": "\0"}, {"text": 3}, {}, [])
    bad += jsonl({"text": "hi", "at": "9999-12-31T23:59"}) + "{\n"
    replies = lines(guidepost("ask", "--batch", stdin=bad + stdin))
    assert [list(reply) for reply in replies[:7]] == [["error"]] * 7
    tokyo, france, follow_up, stranger, empty, query = replies[7:]
    assert "18:00" in tokyo["answer"]
    assert "Paris" in france["answer"]
    assert (follow_up["kind"], empty["kind"]) == ("answer", "unheard")
    assert stranger["kind"] != "answer"
    assert list(query)[:10] == FIELDS.split()


def test_transcribe_goes_on_past_a_bad_file_and_then_fails(guidepost, recording):
    result = guidepost("transcribe", "--json", "none.wav", recording, status=1)
    missing, heard = lines(result)
    assert "none.wav" in missing["error"]
    assert (heard["file"], heard["names"]) == (recording, ["France"])
    assert "capital of France" in heard["text"]


def test_transcribe_names_a_file_as_typed_and_warns_when_it_is_cut(guidepost, tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(21 * SAMPLE_RATE), SAMPLE_RATE)
    result = guidepost("transcribe", "--json", "./long.wav")
    assert lines(result) == [{"file": "./long.wav", "text": "", "names": []}]
    assert "only the first 20 s" in result.stderr


def test_a_reply_is_one_line_of_valid_json_whatever_was_typed(guidepost):
    [reply] = lines(guidepost("ask", "--json", b"caf\xe9 " + "x\u2028y".encode()))
    assert reply["heard"] == "caf\ufffd x\u2028y"


def test_replay_prints_a_reply_with_its_live_text_and_latency(guidepost, recording):
    empty, spoken = lines(guidepost("run", "--replay", "empty.wav", recording))
    assert (empty["kind"], empty["partials"]) == ("unheard", [])
    assert list(spoken) == [*FIELDS.split(), "suggestion", "partials", "latency_ms"]
    assert "Paris" in spoken["answer"]
    assert spoken["latency_ms"] >= 0


def test_wake_lists_the_wakes_and_warns_of_a_short_phrase(guidepost, recording, say, tmp_path):
    soundfile.write(tmp_path / "phrase.wav", say("Kiosk."), SAMPLE_RATE)
    files = ["phrase.wav", recording, "empty.wav"]
    result = guidepost("wake", "--json", "--phrase", "kiosk", *files)
    found = {line["file"]: len(line["wakes"]) for line in lines(result)}
    assert found == dict(zip(files, [1, 0, 0], strict=True))
    assert "too short" in result.stderr


def test_replay_by_voice_answers_only_after_the_phrase_that_is_set(
    guidepost, recording, say, tmp_path
):
    guidepost("config", "set", "wake.phrase", "hey navigator")
    speech = say("Hey navigator, what is the capital of France?")
    soundfile.write(tmp_path / "woken.wav", speech, SAMPLE_RATE)
    ignored, woken = lines(guidepost("run", "--replay", "--wake", recording, "woken.wav"))
    assert (ignored["woke"], ignored["kind"]) == (False, "unheard")
    assert (woken["woke"], "Paris" in woken["answer"]) == (True, True)


def test_a_wrong_speech_model_is_refused_and_never_stops_the_kiosk(
    guidepost, recording, new_home, tmp_path
):
    (model := tmp_path / "model").mkdir()
    for name in ("encoder.onnx", "decoder.onnx", "joiner.onnx", "tokens.txt"):
        (model / name).symlink_to(new_home.downloads / "silero-vad/silero_vad.onnx")
    assert "cannot be used" in guidepost("config", "set", "speech.model", "model", status=1).stderr
    save_setting(new_home, "speech.model", str(model))
    result = guidepost("run", "--replay", recording)
    assert "cannot be used" in result.stderr
    assert "Paris" in lines(result)[0]["answer"]


def test_check_counts_wrong_answers_apart_from_other_misses(guidepost, tmp_path):
    def case(say, expected):
        return {"skill": "capital", "turns": [{"say": say, "any": [expected]}]}

    (tmp_path / "right.jsonl").write_text(jsonl(case("What is the capital of France?", "Paris")))
    assert "1 of 1 cases passed" in guidepost("check", "--spoken", "right.jsonl").stdout
    cases = [
        case("capital of Peru", "Lima"),
        case("capital of Peru", "Cusco"),
        case("hello", "Lima"),
    ]
    (tmp_path / "mixed.jsonl").write_text(jsonl(*cases))
    [report] = lines(guidepost("check", "--json", "mixed.jsonl", status=1))
    assert (report["passed"], report["wrong_answers"], report["other_misses"]) == (1, 1, 1)
    assert [miss["id"] for miss in report["misses"]] == ["line 2", "line 3"]


def test_a_miss_is_told_in_words_that_cannot_steer_the_terminal(guidepost, tmp_path):
    turn = {"say": "capital of Peru\x1b", "any": ["Cusco"]}
    (tmp_path / "cases.jsonl").write_text(jsonl({"id": "a\x1b[2J", "turns": [turn]}))
    told, _, expected, totals = guidepost("check", "cases.jsonl", status=1).stdout.splitlines()
    assert (told, expected) == ("WRONG a [2J: capital of Peru ", "      expected: 'Cusco'")
    assert totals.startswith("0 of 1 cases passed")


def test_a_southern_location_can_be_set_and_read_back(guidepost):
    guidepost("config", "set", "site.location", "-33.8568,151.2153")
    assert guidepost("config", "get", "site.location").stdout == "-33.8568,151.2153\n"
    assert lines(guidepost("config", "show", "--json"))[0]["speech.model"] == "base"


def test_a_pasted_location_needs_no_quotes_and_is_told_back_as_a_town(guidepost):
    result = guidepost("config", "set", "site.location", "53.96,", "-1.08")
    assert not result.stdout
    assert "York. Country: GB. Time zone: Europe/London" in result.stderr
    guidepost("config", "set", "site.country", "gb")


@pytest.mark.parametrize(
    "arguments",
    [
        "ask --at soon hello",
        "ask --batch hello",
        "run --replay",
        "config set site.location Monaco",
        "config set site.country UK",
        "config get site.colour",
        "config set wake.phrase ?!",
    ],
)
def test_a_usage_error_exits_2(guidepost, arguments):
    assert "Error:" in guidepost(*arguments.split(), status=2).stderr


def test_a_damaged_database_is_one_line_with_the_file_and_the_remedy(guidepost, new_home):
    new_home.home.mkdir()
    new_home.site_database.write_bytes(b"damaged")
    [line] = guidepost("ask", "capital of Peru", status=1).stderr.splitlines()
    assert str(new_home.site_database) in line
    assert "guidepost setup" in line
