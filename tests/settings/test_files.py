import pytest

from firmware_app.settings.files import replacing


def test_a_reader_finds_the_old_file_until_the_new_one_is_whole(tmp_path):
    (file := tmp_path / "settings.toml").write_text("old")
    with replacing(file) as draft:
        draft.write_text("new")
        assert file.read_text() == "old"
    assert file.read_text() == "new"


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    (file := tmp_path / "settings.toml").write_text("old")
    with pytest.raises(OSError, match="full"), replacing(file) as draft:
        draft.write_text("ne")
        raise OSError("the disk is full")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")
