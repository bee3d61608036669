"""Splits a question into clauses, once its self-corrections are carried out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance

_CORRECTABLE = ("superlative", "comparative", "ordinal", "unit", "number", "kind", "goods")
_MOST_WORDS_BEFORE_CORRECTION = 2  # "no sorry, on the Sunday"
_SHORTEST_CLAUSE = 3  # words
_MOST_CLAUSES = 8


def corrected(utterance: Utterance, idle: set[str]) -> Sequence[Token] | None:
    """The tokens with one slip mended: "Saturday, no sorry, Sunday" is "Sunday". None if none."""
    tokens, things = utterance.tokens, _things(utterance)
    for start, end in _interruptions(utterance):
        fix = next((thing for thing in things if thing.start >= end), None)
        if not fix or fix.start - end > _MOST_WORDS_BEFORE_CORRECTION:
            continue
        between = utterance.part(end, fix.start)
        if between.says("asking", "polar") or any(
            t.word not in idle for t in tokens[end : fix.start]
        ):
            continue
        slips = [thing for thing in things if thing.end <= start and _sort(thing) == _sort(fix)]
        if slips:
            slip = slips[-1]
            first, *rest = tokens[fix.start : fix.end]
            first = replace(first, after_pause=tokens[slip.start].after_pause)
            kept, after = tokens[slip.end : start], tokens[fix.end :]
            if [t.word for t in after[: len(kept)]] == [t.word for t in kept]:
                kept = ()  # "the biggest lake, no, the deepest lake"
            return [*tokens[: slip.start], first, *rest, *kept, *after]
    for thing in things:  # "Austria, not Australia"
        denial = [mark for mark in utterance.words("not") if 0 <= thing.start - mark.end <= 1]
        if denial and any(_sort(other) == _sort(thing) for other in things if other is not thing):
            return [*tokens[: denial[0].start], *tokens[thing.end :]]
    return None


def clauses(utterance: Utterance) -> list[Utterance]:
    breaks = {index for index, token in enumerate(utterance.tokens) if token.after_pause}
    breaks |= {mark.start for mark in utterance.words("clause")}
    breaks |= {edge for mark in utterance.words("repair") for edge in mark[:2]}
    breaks |= {mark.start for mark in utterance.words("and") if not _joins_things(utterance, mark)}
    breaks |= _unpunctuated(utterance, breaks)
    for mention in utterance.mentions():
        breaks -= set(range(mention.start + 1, mention.end))
    breaks -= _commas_of_lists(utterance)
    edges = sorted(breaks - {0, utterance.end})[-_MOST_CLAUSES + 1 :]
    return [utterance.part(*pair) for pair in pairwise([0, *edges, utterance.end])]


def withdrawn_until(utterance: Utterance) -> int:
    """Where the speaker last started over. A request made before that no longer stands."""
    tokens = utterance.tokens
    fresh_starts = (
        mark.end
        for mark in utterance.words("repair")
        if mark.start > 0
        and mark.end < len(tokens)
        and (
            tokens[mark.start].after_pause or not tokens[mark.end].after_pause
        )  # not "the zoo I mean,"
    )
    return max(fresh_starts, default=0)


def _things(utterance: Utterance) -> list[Mention | Mark]:
    marks = [
        mark
        for mark in utterance.marks(*_CORRECTABLE)
        if not any(mention.overlaps(mark) for mention in utterance.mentions())
    ]
    return sorted([*utterance.mentions(), *marks], key=lambda thing: thing.start)


def _sort(thing: Mention | Mark) -> str:
    if isinstance(thing, Mark):
        return Sort.CATEGORY if thing.term.group == "goods" else thing.term.group
    if thing.sort is Sort.WHEN:
        return "time of day" if thing.terms[0].group in ("clock", "hour", "daypart") else "day"
    return Sort.CATEGORY if thing.sort is Sort.CATEGORIES else thing.sort


def _interruptions(utterance: Utterance) -> list[tuple[int, int]]:
    """Runs of words such as "no, hang on"."""
    runs: list[tuple[int, int]] = []
    for start, end, _ in utterance.words("repair", "pause"):
        if runs and start <= runs[-1][1]:
            runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
        elif start > 0:
            runs.append((start, end))
    return runs


def _unpunctuated(utterance: Utterance, breaks: set[int]) -> set[int]:
    """Where a new clause starts with no comma to say so, as it often does in a transcript."""
    found, start, asking = set(), 0, False
    openers = {mark.start: mark for mark in utterance.words("opener", "wh")}
    names = {mention.start for mention in utterance.mentions(Sort.NAME)}
    openers |= {mark.start: mark for mark in utterance.words("inverted") if mark.end in names}
    for index in range(len(utterance.tokens)):
        if index in breaks:
            start, asking = index, False
        if opener := openers.get(index):
            questioning = opener.term.value == "wh"
            bound = utterance.led_by(opener, "in", "from", "to", "of", "for", "or", "binding")
            if (
                min(index - start, utterance.end - index) >= _SHORTEST_CLAUSE
                and not bound
                and (questioning or not asking)
            ):
                found.add(start := index)
            asking |= questioning
    return found


def _commas_of_lists(utterance: Utterance) -> set[int]:
    """The pauses in "Peru, Chile and Bolivia"."""
    commas: set[int] = set()
    for first, second in reversed(list(pairwise(utterance.mentions(Sort.NAME)))):
        goes_on = second.end in commas or utterance.part(second.end, second.end + 1).says(
            "and", "or"
        )
        if first.end == second.start and goes_on:
            commas.add(second.start)
    return commas


def _joins_things(utterance: Utterance, conjunction: Mark) -> bool:
    """ "For the castle and for the Minster", but not "the castle and is the Minster open"."""
    before = [each for each in utterance.mentions() if each.end == conjunction.start]
    after = [each for each in utterance.mentions() if each.start >= conjunction.end][:1]
    if not before or not after or (before[0].sort is Sort.WHEN) != (after[0].sort is Sort.WHEN):
        return False
    between = utterance.part(conjunction.end, after[0].start)
    small = {mark.start for mark in between.words("determiner", "of", "for", "in", "to", "also")}
    return len(small) == between.end - between.start
