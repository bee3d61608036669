"""Parsers from what an operator types to a value. Each raises ValueError with what it expected."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import field
from datetime import datetime
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from firmware_app.messages import Point

WHISPER_SIZES = ("base", "tiny")

_DEGREES = r"([-+]?\d*\.?\d+)°?"
_LOCATION = re.compile(rf"{_DEGREES} ?([NS])?[,; ]+{_DEGREES} ?([EW])?", re.IGNORECASE)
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
    width, _, height = text.lower().partition("x")
    try:
        return whole(64, 4096)(width), whole(64, 4096)(height)
    except ValueError:
        raise ValueError("a size from 64 to 4096 pixels each way, such as 320x240") from None


def local_time(text: object) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(str(text))
        if 1900 <= time.year < 3000:
            return time
    raise ValueError(f"{text!r} is not a time such as 2027-03-10T11:00")


def speech_model(text: str) -> str:
    on_hub = re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text, re.ASCII)
    if not (text in WHISPER_SIZES or on_hub or Path(text).is_absolute()):
        raise ValueError("base, tiny, a sherpa-onnx model's folder, or its owner/name on the hub")
    return text


def switch(text: str) -> bool:
    return one_of("true", "false")(text.lower()) == "true"


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ValueError(f"a whole number from {low} to {high}")
        return int(text)

    return parse


def one_of(*options: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in options:
            raise ValueError(f"one of {', '.join(options)}")
        return text

    return parse
