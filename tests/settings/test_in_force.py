import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings.config import save_setting
from firmware_app.settings.in_force import in_force

MONACO = "43.7396,7.4250"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (b'[site]\nlocation = "Monaco"', "site.location"),
        (b'[site]\nlocaton = "1,2"', "site.locaton"),
        (b"[site", "line 1|end of document"),
        (b"\xff\xfe", "not valid TOML"),
        (b"[button]\npin = 5\n[light]\npin = 5", "light.pin"),
    ],
)
def test_a_mistake_in_the_file_is_named_and_the_last_good_settings_stand(new_home, text, named):
    save_setting(new_home, "site.location", MONACO)
    new_home.settings_file.write_bytes(text)
    texts, refusal = in_force(new_home)
    assert texts == {"site.location": MONACO}
    assert any(each in refusal for each in named.split("|"))


def test_good_changes_beside_a_mistake_are_taken(new_home):
    save_setting(new_home, "speech.threads", "2")
    new_home.settings_file.write_text('[speech]\nthreads = 0\nmodel = "tiny"')
    assert in_force(new_home)[0] == {"speech.threads": "2", "speech.model": "tiny"}


def test_a_line_that_is_deleted_from_a_good_file_goes_back_to_its_default(new_home):
    save_setting(new_home, "speech.threads", "2")
    new_home.settings_file.write_text("")
    assert in_force(new_home) == ({}, "")


def test_two_parts_on_one_pin_are_refused_by_both_names(new_home):
    with pytest.raises(GuidepostError, match=r"(?=.*button\.pin)(?=.*light\.pin)"):
        save_setting(new_home, "light.pin", "17")
    assert not new_home.settings_file.exists()
