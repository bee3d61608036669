"""Finds a question inside a question: "how big is [the capital of Peru]"."""

from collections.abc import Iterator

from firmware_app.messages import Context, Request
from firmware_app.understanding.requests.targets import kinds_with, remembered, subjects
from firmware_app.understanding.requests.world_searches import ranked
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance


def nested(utterance: Utterance, context: Context) -> Utterance | None:
    """The utterance with its inner question standing as its only name, if it can be."""
    for inner in (*_relations(utterance, context), *_extremes(utterance, context)):
        outside = [each for each in utterance.mentions() if not each.overlaps(inner)]
        kinds = {mark.start for mark in utterance.marks("kind")}  # "on the African continent"
        if all(each.sort is not Sort.NAME and each.end not in kinds for each in outside):
            return utterance.with_mentions([*outside, inner])
    return None


def _relations(utterance: Utterance, context: Context) -> Iterator[Mention]:
    for relation in utterance.marks("relation"):
        start, end = relation.start, _with_its_place(utterance, relation.end)
        owners = [
            each
            for each in utterance.mentions(Sort.NAME, Sort.ADJECTIVE)
            if each.end == start
            and (each.sort is Sort.ADJECTIVE or utterance.tokens[start - 1].possessive)
        ]
        owners += [
            Mention(m.start, m.end, Sort.NAME) for m in utterance.words("its") if m.end == start
        ]
        start = owners[0].start if owners else start
        attribute, kind = relation.term.value.split("=")
        phrase, kinds = utterance.part(start, end), kinds_with(attribute)
        targets = subjects(phrase, kinds, context) or remembered(phrase, kinds, context)
        if targets and not utterance.part(end, end + 1).says("and"):
            request = Request(attributes=(attribute,), targets=targets, kind=kind)
            yield Mention(start, end, Sort.NAME, lookup=request)


def _extremes(utterance: Utterance, context: Context) -> Iterator[Mention]:
    for superlative in utterance.marks("superlative"):
        for kind in utterance.marks("kind"):
            end = _with_its_place(utterance, kind.end)
            ranked_by_the_rest = utterance.part(end, utterance.end).marks("measure")
            if kind.start == superlative.end and not kind.term.plural and not ranked_by_the_rest:
                leads: list[Mark | Mention] = [
                    *utterance.marks("ordinal"),
                    *utterance.words("world"),
                    *utterance.mentions(),
                ]
                start = superlative.start
                for lead in sorted(leads, key=lambda each: -each.end):
                    start = lead.start if lead.end == start else start
                yield Mention(
                    start, end, Sort.NAME, lookup=ranked(utterance.part(start, end), context)
                )


def _with_its_place(utterance: Utterance, end: int) -> int:
    """Where a phrase ends once "of Peru" or "in the world" is counted in."""
    places: list[Mark | Mention] = [*utterance.mentions(Sort.NAME), *utterance.words("world")]
    for place in places:
        if place.start == end or (
            0 < place.start - end <= 2 and utterance.led_by(place, "of", "in")
        ):
            return place.end
    return end
