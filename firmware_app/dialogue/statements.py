"""Puts facts into words."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from firmware_app.dialogue.telling import HEADLINE_LENGTH, Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.knowledge.attributes import attributes
from firmware_app.messages import Entity
from firmware_app.messages.findings import Statement, Value


def label(scene: Scene, attribute: str) -> str:
    return phrases_for(scene, attribute).get("label", attribute.replace("_", " "))


def shown(scene: Scene, statement: Statement) -> str:
    """The values alone."""
    values = statement.values
    if attributes()[statement.attribute].type == "timezone":
        values = values[:1]
    return scene.words.listed(shown_value(scene, statement.attribute, each) for each in values)


def tell_statement(statement: Statement, scene: Scene) -> Telling:
    words, values = scene.words, statement.values
    phrases, row = phrases_for(scene, statement.attribute), attributes()[statement.attribute]
    locates = statement.attribute in ("country", "region")
    subject = scene.the(statement.subject) if locates else scene.in_full(statement.subject)
    figure = tell_statement(statement.figure, scene) if statement.figure else Telling("")
    if row.type == "flag":
        flag = _tell_flag(str(values[0]), phrases, subject, scene)
        return replace(flag, detail=sentences(flag.detail, figure.detail))
    things = tuple(each for each in values if isinstance(each, Entity))
    value = shown(scene, statement)
    form = "none" if not values or values == (0,) else "many" if len(values) > 1 else "one"
    parts = {
        "subject": subject,
        "label": label(scene, statement.attribute),
        "value": words.listed(map(scene.the, things)) if things else value,
    }
    if values and isinstance(values[0], datetime):
        parts |= _clock_parts(values[0], scene)
    detail = (phrases.get(form) or phrases.get("one") or words.table("facts")["plain"]).format(
        **parts
    )
    headline = phrases.get("none_headline", value) if form == "none" else value
    if len(headline) > HEADLINE_LENGTH:
        headline = words.say(
            "facts.heading", subject=scene.name(statement.subject), label=parts["label"]
        )
        if things:
            noun = words.terms.word("kind", things[0].kind, plural=True)
            headline = words.say("rosters.headline", count=len(things), things=noun)
    numbers = tuple(float(each) for each in values if isinstance(each, int | float))
    return Telling(headline, sentences(detail, figure.detail), numbers + figure.values, things)


def _tell_flag(state: str, phrases: Mapping[str, str], subject: str, scene: Scene) -> Telling:
    detail = sentences(phrases.get(state, "").format(subject=subject))
    if state not in ("yes", "no"):
        return Telling(scene.words.say("verdicts.partly"), detail)
    holds = (state == "yes") != scene.request.negated
    asked_for = scene.request.attributes[0] if scene.request.attributes else ""
    if asked_for and attributes()[asked_for].type != "flag" and f"{state}_headline" in phrases:
        return Telling(phrases[f"{state}_headline"], detail)  # asked the price, and it is free
    return Telling(scene.yes_or_no(holds), detail, verdict=holds)


def _clock_parts(there: datetime, scene: Scene) -> dict[str, str]:
    here = scene.situation.now
    hours = (there.replace(tzinfo=None) - here.replace(tzinfo=None)).total_seconds() / 3600
    form = "level" if not hours else "ahead" if hours > 0 else "behind"
    lead = scene.words.say(
        "calendar.hour" if abs(hours) == 1 else "calendar.hours", hours=f"{abs(hours):g}"
    )
    return {
        "weekday": scene.words.weekday(there.date()),
        "difference": scene.words.say(f"calendar.{form}", lead=lead),
        "zone": str(there.tzinfo).rpartition("/")[2].replace("_", " "),
    }


def shown_value(scene: Scene, attribute: str, value: Value, *, article: bool = False) -> str:
    row = attributes()[attribute]
    match value:
        case Entity():
            return scene.the(value) if article else scene.name(value)
        case datetime():
            return scene.words.time(value)
        case str():
            return scene.words.term(value) if row.type == "term" else value
    unit = phrases_for(scene, attribute).get("scale", row.unit or "count")
    return scene.words.quantity(value, unit, scene.request.unit)


def phrases_for(scene: Scene, attribute: str) -> Mapping[str, str]:
    phrases: Mapping[str, str] = scene.words.table("attributes").get(attribute, {})
    return phrases
