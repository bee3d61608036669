"""A reply as it is read aloud: sentence by sentence, with figures and signs as they are said."""

import re
import tomllib
from functools import cache
from textwrap import wrap
from typing import Any

from firmware_app.language.abuse import MASK, made_polite
from firmware_app.messages import Reply
from firmware_app.settings.paths import ENGLISH_DIR

_SENTENCE_END = re.compile(r"(?<=[^\W_]{2}[.!?;]) |(?<=\d[.!?;]) |(?<=[\"”][.!?;]) ")
_LONGEST = 200  # characters; the next is made while one is heard
_CLOCK = re.compile(r"(?<![\d:+])([01]?\d|2[0-4]):([0-5]\d)(?![\d:])(?! ?[ap]\.?m\b)")
_DIALLED = re.compile(r"(?<![\w.,])(?:\+\d[\d ()-]{5,}\d|0[\d ()-]{6,}\d|\d{7,})(?![,.]?\d)")


def script(reply: Reply) -> list[str]:
    """The headline comes first and by itself, so that it can be heard at once."""
    reply, words = made_polite(reply), _wording()
    choices = (
        words["choice"].format(number=number, label=label)
        for number, label in enumerate(reply.choices, 1)
    )
    parts = [reply.answer, reply.detail, *choices]
    sentences = [each for part in parts for each in _SENTENCE_END.split(as_said(part))]
    pieces = [piece for sentence in sentences for piece in wrap(sentence, _LONGEST)]
    return [each if each[-1] in ".!?;," else f"{each}." for each in pieces]


def as_said(text: str) -> str:
    words = _wording()
    text = _rewritten(re.sub(rf"\w{MASK}+", "", text), words["before_figures"])
    text = _DIALLED.sub(_digit_by_digit, _CLOCK.sub(_time_of_day, text))
    for sign, (one, many) in words["units"].items():
        unit = rf" ?{re.escape(sign)}(?![\w/²])"
        text = re.sub(rf"(?<![\d.,])1{unit}", f"1 {one}", text)
        text = re.sub(rf"(\d|illion){unit}", rf"\1 {many}", text)
    return " ".join(_rewritten(text, words["after_figures"]).split())


def _rewritten(text: str, rules: list[list[str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _time_of_day(match: re.Match[str]) -> str:
    words, hour, minute = _wording()["time"], int(match[1]) % 24, int(match[2])
    if not minute and str(hour) in words:
        return str(words[str(hour)])
    form = "whole" if not minute else "just_past" if minute < 10 else "past"
    half = words["halves"][hour // 12]
    return str(words[form].format(hour=hour % 12 or 12, minute=minute, half=half))


def _digit_by_digit(match: re.Match[str]) -> str:
    groups = re.findall(r"\d{1,4}(?!\d)|\d{3}", match[0].replace("(0)", ""))
    return "+" * match[0].startswith("+") + ", ".join(" ".join(group) for group in groups)


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads((ENGLISH_DIR / "spoken.toml").read_text(encoding="utf-8"))
