from dataclasses import replace

import numpy as np
import pytest
import soundfile

from firmware_app.messages import SAMPLE_RATE, GuidepostError
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.backups import back_up, restore
from firmware_app.upkeep.catalogue import read_catalogue
from firmware_app.upkeep.changes import remove_source, undo
from firmware_app.upkeep.sources import rebuild_site
from firmware_app.upkeep.transcribing import Transcriber

SCRIPT = (
    "Welcome to the old harbour, where the fishing boats used to land their catch every morning.",
    "The lighthouse was built by a sea captain, who lived in it for the rest of his life.",
    "When you are ready, follow the railings down to the water and turn towards the bridge.",
)


def test_a_recording_is_transcribed_whole_and_only_once(
    sentences, new_home, tmp_path, say, monkeypatch
):
    pause = np.zeros(SAMPLE_RATE // 2)
    samples = np.concatenate([part for each in SCRIPT * 2 for part in (say(each), pause)])
    soundfile.write(file := tmp_path / "walk.flac", samples, SAMPLE_RATE)
    add_sources(new_home, [file])
    heard = sentences(new_home, "walk")
    assert [heard.count(each) for each in ("fishing boats", "sea captain", "bridge")] == [2, 2, 2]
    file.unlink()
    monkeypatch.delattr(Transcriber, "transcript_of")
    remove_source(new_home, "walk")
    undo(new_home)
    rebuild_site(new_home)
    back_up(new_home, tmp_path / "all.zip")
    restore(other := replace(new_home, home=tmp_path / "other"), tmp_path / "all.zip")
    assert sentences(new_home, "walk") == sentences(other, "walk") == heard


def test_a_recording_without_speech_is_refused(new_home, tmp_path):
    soundfile.write(file := tmp_path / "hush.wav", np.zeros(20 * SAMPLE_RATE), SAMPLE_RATE)
    with pytest.raises(GuidepostError, match="No speech"):
        add_sources(new_home, [file])
    assert not read_catalogue(new_home).named("hush")
