import shutil

import pytest

from firmware_app.messages import Context, GuidepostError
from firmware_app.neural.manifest import read_manifest
from firmware_app.settings.config import SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.speech.engines import hub_folder, open_engine
from firmware_app.speech.recogniser import Recogniser
from firmware_app.speech.sherpa.files import choose_files
from firmware_app.upkeep.setup import fetch_speech_model


@pytest.fixture
def copy(transducer, tmp_path):
    return shutil.copytree(transducer, tmp_path / "model")


def test_nearby_names_tip_the_balance_between_sounds_alike(paths, transducer, hum):
    names = []
    engine = open_engine(paths, SpeechSettings(model=str(transducer)), lambda: names)
    assert engine.decode(hum("where is bern")).hypotheses[0].text == "Where is burn"
    names += ["Bèrn"]
    assert engine.decode(hum("where is bern")).hypotheses[0].text == "Where is bern"


def test_names_that_look_like_syntax_or_cannot_be_spelt_do_no_harm(paths, transducer, hum, capfd):
    names = [":x", "#1", "a/b", "", "Zagreb", "東京", "Ben :9", "Bern"]
    engine = open_engine(paths, SpeechSettings(model=str(transducer)), lambda: names)
    assert engine.decode(hum("where is bern")).hypotheses[0].text == "Where is bern"
    assert not capfd.readouterr().err


def test_the_open_vocabulary_mends_names_that_moonshine_misspells(paths, moonshine, knowledge, say):
    recogniser = Recogniser(paths, SpeechSettings(model=str(moonshine)), knowledge)
    cities = ["Ouagadougou", "Bujumbura", "Antananarivo", "Tegucigalpa", "Chittagong"]
    questions = {city: say(f"What is the population of {city}?") for city in cities}
    plain = sum(city in recogniser.transcribe(audio) for city, audio in questions.items())
    mended = sum(
        city in recogniser.hear(audio, Context()).readings[0].text
        for city, audio in questions.items()
    )
    assert mended >= plain + 2


def test_a_published_folder_gives_its_int8_files():
    parts = ("encoder", "decoder", "joiner")
    files = [f"exp/{part}-epoch-99{kind}.onnx" for part in parts for kind in ("", ".int8")]
    chosen = choose_files("model", [*files, "lang/tokens.txt", "README.md"])
    assert chosen == {p: f"exp/{p}-epoch-99.int8.onnx" for p in parts} | {
        "tokens": "lang/tokens.txt"
    }


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("encoder.onnx", "joiner.onnx"),  # valid, of the wrong kind: this ends a process
        ("joiner.onnx", "decoder.onnx"),  # this one loads, and fails on audio
        ("decoder.onnx", b"not a model"),
        ("tokens.txt", b"<blk> 0\n"),
        ("tokens.txt", b"\xff\xfe"),
    ],
)
def test_a_wrong_file_is_an_error_in_one_line(paths, copy, file, content):
    (copy / file).write_bytes(content if type(content) is bytes else (copy / content).read_bytes())
    with pytest.raises(GuidepostError, match=rf"\A.*{copy} cannot be used .*{file}.*\Z"):
        open_engine(paths, SpeechSettings(model=str(copy)))


def test_what_is_missing_is_named(paths, copy):
    (copy / "joiner.onnx").unlink()
    for model, cause in [(copy, r"no \*joiner"), (copy / "x", "not exist"), ("a/b", "setup")]:
        with pytest.raises(GuidepostError, match=cause):
            open_engine(paths, SpeechSettings(model=str(model)))


def test_a_listed_hub_model_is_fetched_to_where_the_engine_looks(paths):
    [entry] = (entry for entry in read_manifest() if "zipformer" in entry.hub)
    assert hub_folder(paths, entry.hub) == paths.downloads / entry.name
    assert set(choose_files(entry.hub, entry.files).values()) == set(entry.files)


def test_set_up_fetches_a_hub_model_again_only_when_it_does_not_work(
    tmp_path, transducer, monkeypatch
):
    def download(_hub, folder, _choose):
        shutil.copytree(transducer, folder, dirs_exist_ok=True)

    monkeypatch.setattr("firmware_app.upkeep.setup.fetch_unlisted", download)
    paths, told = Paths(tmp_path, tmp_path), []
    for _ in range(2):
        fetch_speech_model(paths, "maker/model", told.append)
    assert len(told) == 1
    (hub_folder(paths, "maker/model") / "joiner.onnx").write_bytes(b"damaged")
    fetch_speech_model(paths, "maker/model", told.append)
    assert len(told) == 2
