import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings, load_settings, save_setting


def write(paths, text):
    paths.home.mkdir()
    paths.settings_file.write_text(text)


def test_a_new_home_stands_in_helsinki(new_home):
    assert load_settings(new_home) == Settings()
    assert Settings().site.location == (60.1675, 24.948)


def test_saving_keeps_comments_and_other_settings(new_home):
    write(new_home, "[site]\nlocation = [43.7396, 7.425] # by the port\n")
    save_setting(new_home, "site.description", 'Café "Nord"\n[speech]')
    save_setting(new_home, "speech.threads", "2")
    save_setting(new_home, "clock.battery", "true")
    settings = load_settings(new_home)
    assert settings.site.location == (43.7396, 7.425)
    assert settings.site.description == 'Café "Nord"\n[speech]'
    assert (settings.speech.threads, settings.clock.battery) == (2, True)
    assert "# by the port" in new_home.settings_file.read_text()


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("site.location", "91,0"),
        ("site.location", "nan,nan"),
        ("site.location", "Monaco"),
        ("site.location", "43,7396 7,4250"),
        ("site.timezone", "Europe/Atlantis"),
        ("site.timezone", "Europe"),
        ("site.country", "Finland"),
        ("speech.model", "huge"),
        ("speech.threads", "0"),
        ("display.size", "320"),
        ("site.colour", "red"),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_not_saved(new_home, key, text):
    with pytest.raises(GuidepostError, match=key):
        save_setting(new_home, key, text)
    assert not new_home.settings_file.exists()


@pytest.mark.parametrize(
    "text", ["-33.45,-70.67", "-33.45 -70.67", "(-33.45, -70.67)", "33.45° S, 70.67° W"]
)
def test_a_location_is_taken_as_maps_write_it(new_home, text):
    save_setting(new_home, "site.location", text)
    assert load_settings(new_home).site.location == (-33.45, -70.67)


def test_a_location_with_its_longitude_first_is_refused_with_the_right_order(new_home):
    with pytest.raises(GuidepostError, match=r"-33\.86,151\.21"):
        save_setting(new_home, "site.location", "151.21,-33.86")


def test_a_bad_value_in_the_file_names_the_file_and_can_be_set_right(new_home):
    write(new_home, "[speech]\nthreads = -1\n")
    with pytest.raises(GuidepostError, match=r"settings\.toml: speech\.threads must be"):
        load_settings(new_home)
    save_setting(new_home, "speech.threads", "1")
    assert load_settings(new_home) == Settings()


def test_a_file_saved_by_a_windows_editor_is_read_and_can_be_changed(new_home):
    write(new_home, '\ufeff[site]\r\ndescription = "Quai Antoine Ier, côté port"\r\n')
    save_setting(new_home, "speech.threads", "2")
    settings = load_settings(new_home)
    assert (settings.site.description, settings.speech.threads) == (
        "Quai Antoine Ier, côté port",
        2,
    )


def test_a_display_is_taken_as_its_label_writes_it(new_home):
    save_setting(new_home, "display.kind", "ST7789")
    save_setting(new_home, "display.size", "240 \N{MULTIPLICATION SIGN} 240")
    display = load_settings(new_home).display
    assert (display.kind, display.size) == ("st7789", (240, 240))


@pytest.mark.parametrize("typed", ["location", "site.locaton", "kiosk.location"])
def test_a_misnamed_setting_is_met_with_the_likely_one(new_home, typed):
    with pytest.raises(GuidepostError, match=r"Did you mean site\.location\?"):
        save_setting(new_home, typed, "43.7,7.4")


def test_a_file_that_is_not_toml_is_never_overwritten(new_home):
    write(new_home, "[site")
    with pytest.raises(GuidepostError, match="not valid TOML"):
        save_setting(new_home, "speech.model", "tiny")
    assert new_home.settings_file.read_text() == "[site"
