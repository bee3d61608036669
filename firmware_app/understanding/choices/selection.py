"""Finds which of the choices on offer a short reply takes, or what it asks for in their place."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from firmware_app.language.text import words
from firmware_app.messages import Choice, Context, Filters, Request, When
from firmware_app.understanding.requests.follow_ups import refined
from firmware_app.understanding.requests.place_filters import amenities_in
from firmware_app.understanding.words.times import read_time
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance, positions

_STEM = 4  # letters


def chosen(utterance: Utterance, context: Context, idle: Collection[str]) -> Choice | None:
    if context.narrowing:
        return _topic(utterance, context.choices, idle)
    return _option(utterance, context.choices, idle) if context.choices else None


def unoffered(
    utterance: Utterance, context: Context, idle: Collection[str], now: datetime
) -> Request | None:
    """After a list, a bare "wifi" or "open tomorrow" narrows it like any facet."""
    search = context.request
    if not (search and search.browsing and len(context.results) > 1):
        return None
    times = utterance.mentions(Sort.WHEN)
    known = positions([*times, *utterance.marks("feature"), *utterance.words("open", "places")])
    bare = all(i in known or token.word in idle for i, token in enumerate(utterance.tokens))
    if not bare or utterance.says("polar", "wh", "it", "denial"):
        return None
    when = (read_time(times, now) or When(now, now)) if utterance.says("open") else None
    wanted = Filters(features=amenities_in(utterance), when=when)
    return replace(refined(search, wanted), seen=()) if wanted != Filters() else None


def _option(
    utterance: Utterance, choices: Sequence[Choice], idle: Collection[str]
) -> Choice | None:
    """The answer to a question of the kiosk's: by yes, by number, or by some of its words."""
    telling = _telling(utterance, idle)
    if not telling:
        if utterance.says("nearest"):
            return choices[0]
        if utterance.says("last", "other"):
            return choices[-1]
        if numbered := _at(utterance.value("ordinal") or utterance.value("number"), choices):
            return numbered
        return choices[0] if utterance.says("yes") and not utterance.says("pause", "not") else None
    matching = _with_words(telling, choices)
    if not matching and all(
        isinstance(item, Mention) or item.word in idle for _, item in utterance.items()
    ):
        linked = {link.entity for mention in utterance.mentions() for link in mention.links}
        matching = [choice for choice in choices if choice.entity in linked]
    return matching[0] if len(matching) == 1 else None


def _topic(utterance: Utterance, choices: Sequence[Choice], idle: Collection[str]) -> Choice | None:
    """After a list, "the second one" is the list's, and "is it open?" is a new question."""
    said = [token.word for token in utterance.tokens]
    if verbatim := [choice for choice in choices if words(choice.label) == said]:
        return verbatim[0]
    telling = _telling(utterance, idle)
    if not telling and utterance.says("none_fit"):
        return next((choice for choice in choices if choice.otherwise), None)
    if utterance.says("denial", "nearest", "polar", "where", "how_many", "it", "other", "next"):
        return None
    if not telling:
        ordinal = utterance.value("ordinal")
        if utterance.says("option"):
            return _at(ordinal or utterance.value("number"), choices)
        numbers = utterance.marks("number")
        spoken = [word for word in said if word not in idle or word == said[0]]
        alone = len(numbers) == 1 and len(spoken) == 1 and not utterance.says("determiner")
        return _at(numbers[0].term.value, choices) if alone and not ordinal else None
    # "Pizza Express" is no vote for pizza, nor is "open on Sunday" one for what is open now.
    unsaid = {word for word in said if word not in idle or word.isdigit()}
    unsaid -= {said[index] for index in positions(utterance.words("places", "option"))}
    matching = _with_words(unsaid, choices)
    return matching[0] if len(matching) == 1 else None


def _telling(utterance: Utterance, idle: Collection[str]) -> set[str]:
    plain = positions(utterance.marks("word", "number", "ordinal"))
    return {t.word for i, t in enumerate(utterance.tokens) if i not in plain and t.word not in idle}


def _at(position: str | None, choices: Sequence[Choice]) -> Choice | None:
    return choices[int(position) - 1] if position and 1 <= int(position) <= len(choices) else None


def _with_words(said: Collection[str], choices: Sequence[Choice]) -> list[Choice]:
    return [choice for choice in choices if all(_is_in(word, choice.label) for word in said)]


def _is_in(word: str, label: str) -> bool:
    """As a word of the label, its singular, or the start of a compound."""
    return any(
        each in (word, word + "s") or (len(word) > _STEM and each.startswith(word))
        for each in words(label)
    )
