"""Puts opening hours into words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby

from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages import ReplyKind
from firmware_app.messages.findings import Day, Opening, Span

_DAY = timedelta(days=1)


def tell_opening(opening: Opening, scene: Scene) -> Telling:
    words, subject = scene.words, scene.the(opening.subject)
    if not opening.when:
        if not opening.week:
            detail = words.say("hours.as_written", subject=subject, hours=opening.written)
            kind = ReplyKind.UNKNOWN if opening.yes_no else ReplyKind.ANSWER
            return Telling(words.say("hours.heading"), sentences(detail), kind=kind)
        week = words.say("hours.of", subject=subject, hours=_timetable(opening.week, scene))
        return Telling(words.say("hours.heading"), sentences(week, words.say("hours.no_clock")))
    telling = _tell_verdict(opening, scene) if opening.yes_no else _tell_times(opening, scene)
    return replace(telling, detail=sentences(telling.detail, holiday_warning(opening, scene)))


def state(opening: Opening, scene: Scene) -> str:
    """A few words on whether it is open at the time in question."""
    words = scene.words
    if not opening.when:
        hours = _timetable(opening.week, scene) if opening.week else opening.written
        return words.say("hours.listed", hours=hours)
    if span := opening.current:
        if _is_endless(span):
            return words.say("hours.always")
        if span.opens > opening.when.start:
            return words.say("hours.open_between", hours=_spans([span], scene))
        return words.say("hours.open_until", time=_closing(span, scene))
    if opening.following:
        return words.say("hours.closed_until", **_next(opening.following, scene))
    return words.say("hours.closed")


def holiday_warning(opening: Opening, scene: Scene) -> str:
    return scene.words.say("hours.holiday", holiday=opening.holiday) if opening.holiday else ""


def _tell_verdict(opening: Opening, scene: Scene) -> Telling:
    assert opening.when
    words, holds = scene.words, bool(opening.current) != scene.request.negated
    shut_all_day = not opening.current and not any(day.spans for day in opening.days)
    if shut_all_day:
        reason = words.say("hours.closed_on", day=_days(opening.days, scene))
    else:
        reason = state(opening, scene) if opening.current else words.say("hours.closed")
    if len(opening.days) > 1 and opening.current:
        reason = words.say("hours.open_on", day=_days([d for d in opening.days if d.spans], scene))
    return Telling(scene.yes_or_no(holds, reason), _explanation(opening, scene), verdict=holds)


def _tell_times(opening: Opening, scene: Scene) -> Telling:
    assert opening.when
    words, day, span = scene.words, opening.days[0], opening.current
    on = words.day(day.date, scene.today)
    if len(opening.days) > 1:
        headline = words.say("hours.heading")
    elif span and _is_endless(span):
        headline = words.say("hours.always")
    elif opening.aspect == "closes" and span and span not in day.spans:  # last night's hours
        headline = words.say("hours.closes", time=_closing(span, scene), day=on)
    elif not day.spans:
        headline = words.say("hours.closed_on", day=on)
    elif opening.aspect == "closes":
        form = "hours.closes" if span else "hours.closed_at"
        headline = words.say(form, time=_closing(day.spans[-1], scene), day=on)
    elif opening.aspect == "opens" and not span and opening.following:
        headline = words.say("hours.opens", **_next(opening.following, scene))
    elif opening.aspect == "opens":
        first = span if span in day.spans and span else day.spans[0]
        headline = words.say("hours.opens", time=words.time(first.opens), day=on)
    else:
        headline = words.say("hours.on_day", hours=_spans(day.spans, scene), day=on)
    if opening.week:
        week = words.say(
            "hours.of", subject=scene.the(opening.subject), hours=_timetable(opening.week, scene)
        )
        return Telling(headline, week)
    return Telling(headline, _explanation(opening, scene))


def _explanation(opening: Opening, scene: Scene) -> str:
    words, subject, days = scene.words, scene.the(opening.subject), opening.days
    on = words.day(days[0].date, scene.today)
    if len(days) > 1:
        told = words.say("hours.of", subject=subject, hours=_timetable(days, scene))
    elif opening.current and _is_endless(opening.current):
        told = words.say("hours.is_always_open", subject=subject)
    elif opening.current and opening.current.opens.date() < days[0].date:
        told = words.say(
            "hours.is_open_until", subject=subject, time=_closing(opening.current, scene)
        )
    elif days[0].spans:
        told = words.say(
            "hours.is_open", subject=subject, hours=_spans(days[0].spans, scene), day=on
        )
    else:
        told = words.say("hours.is_closed", subject=subject, day=on)
    following = opening.following
    if following and following not in days[0].spans:
        return sentences(told, words.say("hours.reopens", **_next(following, scene)))
    return sentences(told)


def _timetable(days: Sequence[Day], scene: Scene) -> str:
    words, runs = scene.words, []
    for hours, run in groupby(days, key=lambda day: _spans(day.spans, scene)):
        names = [words.weekday(day.date) for day in run]
        which = (
            words.say("hours.day_range", first=names[0], last=names[-1])
            if len(names) > 2
            else words.listed(names)
        )
        runs.append(f"{words.say('hours.daily') if len(names) == 7 else which} {hours}")
    return "; ".join(runs)


def _spans(spans: Sequence[Span], scene: Scene) -> str:
    words = scene.words
    told = (
        words.say("hours.all_day")
        if span.closes - span.opens >= _DAY
        else words.say("hours.span", opens=words.time(span.opens), closes=_closing(span, scene))
        for span in spans
    )
    return words.listed(told) or words.say("hours.closed")


def _closing(span: Span, scene: Scene) -> str:
    closes: datetime = span.closes
    time = scene.words.time(closes)
    return time if closes.hour or closes.minute else scene.words.say("calendar.midnight", time=time)


def _is_endless(span: Span) -> bool:
    return span.closes - span.opens >= 3 * _DAY


def _next(span: Span, scene: Scene) -> dict[str, str]:
    return {
        "day": scene.words.day(span.opens.date(), scene.today),
        "time": scene.words.time(span.opens),
    }


def _days(days: Sequence[Day], scene: Scene) -> str:
    return scene.words.listed(scene.words.day(day.date, scene.today) for day in days)
