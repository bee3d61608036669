"""Finds which of the choices on offer a short reply takes."""

from collections.abc import Collection, Sequence

from rapidfuzz import fuzz

from firmware_app.language.text import words
from firmware_app.messages import Choice, Context
from firmware_app.understanding.utterance import Mention, Utterance

_STEM = 4  # letters
_LIKE_A_LABEL, _CLEAR_LEAD = 62, 12  # out of 100
_WORDS_AROUND_A_LABEL = 2


def chosen(utterance: Utterance, context: Context, idle: Collection[str]) -> Choice | None:
    if context.narrowing:
        return _topic(utterance, context.choices, idle)
    return _option(utterance, context.choices, idle) if context.choices else None


def nearly_chosen(utterance: Utterance, context: Context) -> Choice | None:
    """The topic that a few words, which mean nothing as they stand, were misheard for."""
    said = [token.word for token in utterance.tokens]
    if not context.narrowing or utterance.says("wh"):
        return None
    labels = [words(choice.label) for choice in context.choices]
    scores = [
        _likeness(said, label) if len(said) <= len(label) + _WORDS_AROUND_A_LABEL else 0
        for label in labels
    ]
    best, second, *_ = sorted([*scores, 0], reverse=True)
    clear = best >= _LIKE_A_LABEL and best - second >= _CLEAR_LEAD
    return context.choices[scores.index(best)] if clear else None


def _likeness(said: Sequence[str], label: Sequence[str]) -> float:
    """As a whole, or by one word that came through."""
    whole = fuzz.ratio("".join(said), "".join(label))
    parts = (fuzz.ratio(word, each) for word in said for each in label if len(each) >= _STEM)
    return max(whole, (whole + 2 * max(parts, default=0)) / 3)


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
    if utterance.says("denial", "nearest", "polar", "where", "how_many", "it"):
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
    unsaid -= {said[i] for mark in utterance.words("places", "option") for i in range(*mark[:2])}
    matching = _with_words(unsaid, choices)
    return matching[0] if len(matching) == 1 else None


def _telling(utterance: Utterance, idle: Collection[str]) -> set[str]:
    grammar = utterance.marks("word", "number", "ordinal")
    plain = {index for mark in grammar for index in range(mark.start, mark.end)}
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
