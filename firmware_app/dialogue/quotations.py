"""Passes on the operator's own words: a column, an answer, a notice."""

import re
from datetime import date

from firmware_app.dialogue.telling import HEADLINE_LENGTH, Scene, Telling, shortened
from firmware_app.dialogue.wording import sentences
from firmware_app.messages.findings import Quotation

_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?]) |(?<=^No\.) ")
_VERDICTS = {"yes": "verdicts.yes", "no": "verdicts.no", "limited": "verdicts.partly"}


def tell_quotation(quotation: Quotation, scene: Scene) -> Telling:
    words, text = scene.words, quotation.text
    if not quotation.subject:
        opening = shortened(_SENTENCE_END.split(text)[0].rstrip("."))
        return Telling(opening, "" if opening == text.rstrip(".") else text)
    parts = {"subject": scene.name(quotation.subject), "label": quotation.label}
    headline = words.say(_VERDICTS[text]) if text in _VERDICTS else text
    if len(headline) > HEADLINE_LENGTH:
        headline = words.say("own.column_heading", **parts)
    return Telling(headline, sentences(words.say("own.column", value=text, **parts)))


def tell_caveats(scene: Scene) -> str:
    words, told = scene.words, []
    for caveat in scene.findings.caveats:
        days = ""
        if caveat.ends:
            form = "own.between" if caveat.starts else "own.until"
            first, last = (_date(day, scene) for day in (caveat.starts or caveat.ends, caveat.ends))
            days = words.say(form, first=first, last=last)
        parts = {
            "subject": scene.the(caveat.subject),
            "text": caveat.text.rstrip("."),
            "days": days,
        }
        told.append(words.say(f"own.{caveat.sort}", **parts))
    return sentences(*told)


def _date(day: date, scene: Scene) -> str:
    return scene.words.say(
        "own.date", day=day.day, month=scene.words.terms.word("month", str(day.month))
    )
