"""Parsers from what an operator types to a value. Each raises ValueError with what it expected."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import field
from datetime import datetime, time
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from firmware_app.messages import Point

WHISPER_SIZES = ("base", "tiny")

_DEGREES = r"([-+]?\d*\.?\d+)°?"
_LOCATION = re.compile(rf"{_DEGREES} ?([NS])?[,; ]+{_DEGREES} ?([EW])?", re.IGNORECASE)
_COMPASS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW"
T = TypeVar("T")


def setting(default: str, parse: Callable[[str], T]) -> T:
    return field(default=parse(default), metadata={"default": default, "parse": parse})


def location(text: str) -> Point:
    """Takes it as maps give it: 53.96,-1.08 or 53.96 -1.08 or 53.96° N, 1.08° W."""
    expected = "latitude,longitude in degrees, such as 43.7396,7.4250"
    if not (match := _LOCATION.fullmatch(text.replace("\N{MINUS SIGN}", "-").strip("() "))):
        raise ValueError(expected)
    lat = -abs(float(match[1])) if match[2] in ("S", "s") else float(match[1])
    lon = -abs(float(match[3])) if match[4] in ("W", "w") else float(match[3])
    if abs(lat) > 90 or abs(lon) > 180:
        swapped = abs(lon) <= 90 and abs(lat) <= 180
        raise ValueError(f"latitude first, perhaps {lon},{lat}" if swapped else expected)
    return Point(lat, lon)


def bearing(text: str) -> float | None:
    """Degrees clockwise from north, from 135, 135°, SE or south-east."""
    if not text:
        return None
    initials = re.sub(r"(?<=[NS])O[RU]TH|(?<=[EW])[AE]ST|[ -]", "", text.upper())
    if initials in (points := _COMPASS.split()):
        return points.index(initials) * 360 / len(points)
    if (match := re.fullmatch(_DEGREES, text.strip())) and 0 <= float(match[1]) <= 360:
        return float(match[1]) % 360
    raise ValueError("degrees from 0 to 360, or a compass point such as NE")


def time_zone(text: str) -> str | None:
    try:
        return ZoneInfo(text).key if text else None
    except (KeyError, ValueError, OSError):
        raise ValueError("a time zone such as Europe/Monaco") from None


def country_code(text: str) -> str | None:
    if text and not re.fullmatch("[A-Za-z]{2}", text):
        raise ValueError("a two-letter country code such as MC")
    return text.upper() or None


def size(text: str) -> tuple[int, int]:
    try:
        width, height = re.split(" ?[xX\N{MULTIPLICATION SIGN}] ?", text)
        return whole(64, 4096)(width), whole(64, 4096)(height)
    except ValueError:
        raise ValueError("a size from 64 to 4096 pixels each way, such as 320x240") from None


def local_time(text: object) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(str(text))
        if 1900 <= moment.year < 3000:
            return moment
    raise ValueError(f"{text!r} is not a time such as 2027-03-10T11:00")


def daily_span(text: str) -> tuple[time, time]:
    try:
        start, end = (time.fromisoformat(part.strip().zfill(5)) for part in text.split("-"))
    except ValueError:
        raise ValueError("two times of day, such as 22:00-07:00") from None
    return start, end


def i2c_address(text: str) -> int:
    """In hexadecimal as i2cdetect shows it, or in decimal as the settings file keeps it."""
    for address in (0x3C, 0x3D):
        if text.lower() in (f"{address:#x}", f"{address:x}", str(address)):
            return address
    raise ValueError("0x3c or 0x3d")


def speech_model(text: str) -> str:
    on_hub = re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text, re.ASCII)
    if not (text in WHISPER_SIZES or on_hub or Path(text).is_absolute()):
        raise ValueError("base, tiny, a sherpa-onnx model's folder, or its owner/name on the hub")
    return text


def switch(text: str) -> bool:
    return one_of("true", "false")(text) == "true"


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ValueError(f"a whole number from {low} to {high}")
        return int(text)

    return parse


def one_of(*options: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in options:  # a board is labelled ST7789
            raise ValueError(f"one of {', '.join(options)}")
        return text.lower()

    return parse


def optional(parse: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: parse(text) if text else None
