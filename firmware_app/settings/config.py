"""The operator's settings: declared once here, kept in the home as TOML.

Plain dataclasses, because every command loads them and pydantic would add 0.2 s to each.
"""

import json
import tomllib
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from firmware_app.messages import GuidepostError, Point
from firmware_app.settings import values
from firmware_app.settings.devices import DeviceSettings
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import setting


@dataclass(frozen=True)
class SiteSettings:
    location: Point = setting("60.1675,24.9480", values.location)  # noqa: RUF009
    timezone: str | None = setting("", values.time_zone)  # None follows the location
    country: str | None = setting("", values.country_code)  # likewise
    facing: float | None = setting("", values.bearing)  # of a visitor who reads the screen
    description: str = setting("", str)
    fallback: str = setting("", str)


@dataclass(frozen=True)
class DialogueSettings:
    timeout_s: int = setting("45", values.whole(1, 3600))


@dataclass(frozen=True)
class ProseSettings:
    reader: bool = setting("true", values.switch)
    confidence: int = setting("70", values.whole(0, 100))


@dataclass(frozen=True)
class SpeechSettings:
    model: str = setting("base", values.speech_model)
    threads: int = setting("1", values.whole(1, 16))


@dataclass(frozen=True)
class WakeSettings:
    phrase: str = setting("hello guidepost", str)  # empty leaves only the button


@dataclass(frozen=True)
class ClockSettings:
    battery: bool = setting("false", values.switch)


@dataclass(frozen=True)
class Settings(DeviceSettings):
    site: SiteSettings = SiteSettings()
    dialogue: DialogueSettings = DialogueSettings()
    prose: ProseSettings = ProseSettings()
    speech: SpeechSettings = SpeechSettings()
    wake: WakeSettings = WakeSettings()
    clock: ClockSettings = ClockSettings()


_DECLARED = {
    f"{section.name}.{each.name}": each.metadata
    for section in fields(Settings)
    for each in fields(getattr(Settings, section.name))
}
DEFAULTS: dict[str, str] = {key: declared["default"] for key, declared in _DECLARED.items()}
_ENCODING = "utf-8-sig"  # some editors begin a file with a byte order mark
_LAST_GOOD = ".last-good-settings.json"


def load_settings(paths: Paths) -> Settings:
    texts = written(paths)
    try:
        return settings_from(texts)
    except GuidepostError as error:
        raise GuidepostError(f"{paths.settings_file}: {error}") from None


def settings_from(texts: dict[str, str]) -> Settings:
    settings = Settings()
    for key, text in texts.items():
        value = parse_setting(key, text)
        section, _, name = key.partition(".")
        changed = replace(getattr(settings, section), **{name: value})
        settings = replace(settings, **{section: changed})
    return settings


def valid_among(texts: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Those that parse, and a refusal for each of the rest."""
    valid, refusals = {}, []
    for key, text in texts.items():
        try:
            parse_setting(key, text)
        except GuidepostError as error:
            refusals.append(str(error))
        else:
            valid[key] = text
    return valid, refusals


def setting_texts(paths: Paths) -> dict[str, str]:
    """Every setting by its dotted name, as it would be typed."""
    return DEFAULTS | written(paths)


def parse_setting(key: str, text: str) -> Any:
    if key not in _DECLARED:
        raise unknown_setting(key)
    try:
        return _DECLARED[key]["parse"](text)
    except ValueError as expected:
        raise GuidepostError(f"{key} must be {expected}, not {text!r}.") from None


def unknown_setting(key: str) -> GuidepostError:
    from difflib import get_close_matches

    ending_so = [each for each in DEFAULTS if each.endswith(f".{key.rpartition('.')[2]}")]
    likely = ending_so or get_close_matches(key, DEFAULTS, n=1, cutoff=0.8)
    hint = "`guidepost config show` lists them."
    if likely:
        hint = f"Did you mean {' or '.join(likely)}?"
    return GuidepostError(f"There is no setting {key!r}. {hint}")


def save_setting(paths: Paths, key: str, text: str) -> None:
    """Changes one setting and keeps the rest of the file, comments included."""
    import tomlkit  # slow to import, and only writing needs it

    value = parse_setting(key, text)
    section, _, name = key.partition(".")
    file = paths.settings_file
    with locked(paths.home), replacing(file) as draft:
        # A file that is not TOML is reported here, never overwritten.
        texts, refusals = valid_among(written(paths) | {key: text})
        settings_from(texts).check_pins()
        document = tomlkit.parse(file.read_text(_ENCODING) if file.exists() else "")
        document.setdefault(section, {})[name] = value if isinstance(value, int) else text
        draft.write_bytes(tomlkit.dumps(document).encode(errors="replace"))
        remember(paths, last_good(paths) | texts if refusals else texts)


def last_good(paths: Paths) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return valid_among(dict(json.loads((paths.home / _LAST_GOOD).read_bytes())))[0]
    return {}


def remember(paths: Paths, texts: dict[str, str]) -> None:
    """For a kiosk to fall back on, should the file be given a mistake."""
    if texts != last_good(paths):
        with replacing(paths.home / _LAST_GOOD) as draft:
            draft.write_text(json.dumps(texts))


def written(paths: Paths) -> dict[str, str]:
    try:
        document = tomllib.loads(paths.settings_file.read_text(_ENCODING))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise GuidepostError(f"{paths.settings_file} is not valid TOML: {error}") from None
    texts: dict[str, str] = {}
    for section, table in document.items():
        if not isinstance(table, dict):
            raise GuidepostError(f"{paths.settings_file}: {section} belongs under a [section].")
        texts |= {f"{section}.{name}": _as_typed(value) for name, value in table.items()}
    return texts


def _as_typed(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
