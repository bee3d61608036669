"""Questions to put to visitors: one after each answer, and examples for the idle screen.

Each is made from the data, and then asked, so that none is shown that would not be answered.
"""

import zlib
from collections.abc import Callable
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeVar

from firmware_app.dialogue.wording import Wording
from firmware_app.knowledge.answers import general_answers
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import has_phrase, spelling_key
from firmware_app.messages import Context, Entity, Point, Reply, ReplyKind, Situation

Ask = Callable[[str, Context, Situation], tuple[Reply, Context]]
_Item = TypeVar("_Item")

_MOST_TRIED = 4  # questions about one thing, as each costs as much as an answer
_EXAMPLES, _MOST_EXAMPLES_TRIED = 10, 20
_VENUES_CONSIDERED, _WALK_M = 300, 5000
_LONGEST = 70  # characters


class _Question(NamedTuple):
    text: str
    subject: Entity | None = None
    attribute: str = ""  # that it asks of the subject; none for what is near it


class Suggester:
    def __init__(self, words: Wording, knowledge: Knowledge, ask: Ask) -> None:
        """`ask` answers a typed question, and must not itself suggest."""
        self._words, self._knowledge, self._ask = words, knowledge, ask

    def follow_up(self, reply: Reply, context: Context, situation: Situation) -> str:
        """Something new about what the answer was about, or failing that, about the town."""
        if reply.kind is not ReplyKind.ANSWER or reply.urgent:
            return ""
        seed = zlib.crc32(reply.answer.encode()) + len(context.steps)
        subject = next(iter(context.subjects or context.results), None)
        about_it = self._about(subject, seed) if subject else []
        if subject and _is_at_hand(subject, situation):
            far_off = (
                {"local_time", "distance"} if subject == situation.site.city else {"local_time"}
            )
            about_it = [each for each in about_it if each.attribute not in far_off]
        general = map(_Question, _rotated(self._words.table("examples")["precise"], seed))
        fresh = (
            islice((each for each in questions if not _was_asked(each, context)), _MOST_TRIED)
            for questions in (about_it, general)
        )
        return next((q.text for q in chain(*fresh) if self._works(q, context, situation)), "")

    def examples(self, situation: Situation) -> list[str]:
        """By turns about a well-known place, the town at large, and the operator's own subjects."""
        site = situation.site
        venues = self._best_known(site.point, "sight") or self._best_known(site.point)
        things = filter(None, [*venues[:2], site.country, *venues[2:_EXAMPLES]])
        particular = (q for n, e in enumerate(things) if e.name for q in self._about(e, n)[:1])
        general = map(_Question, chain(*self._words.table("examples").values()))
        own = (_Question(each.question) for each in general_answers(self._knowledge.databases[0]))
        mixed = filter(None, chain.from_iterable(zip_longest(particular, general, own)))
        tried = islice(mixed, _MOST_EXAMPLES_TRIED)
        return [*islice((q.text for q in tried if self._works(q, Context(), situation)), _EXAMPLES)]

    def _best_known(self, point: Point, *categories: str) -> list[Entity]:
        near = self._knowledge.nearest(point, "venue", categories=categories, radius_m=_WALK_M)
        return sorted(islice(near, _VENUES_CONSIDERED), key=lambda venue: -venue.prior)

    def _about(self, subject: Entity, seed: int) -> list[_Question]:
        words, known = self._words, self._knowledge.attributes_of(subject.id)
        name = words.the(subject) if subject.name else words.say("suggesting.it")
        facts = [
            _Question(text.format(name=name), subject, attribute)
            for attribute, text in words.table("follow_ups").items()
            if subject.kind in attributes()[attribute].of
            and (attribute in known or (attribute == "distance" and subject.point))
        ]
        nearby = [
            _Question(text.format(name=name), subject)
            for category, text in words.table("nearby").items()
            if subject.kind == "venue"
            and all(f.value != category for f in self._knowledge.facts(subject.id, "category"))
        ]
        return _rotated(facts, seed) + _rotated(nearby, seed)

    def _works(self, question: _Question, context: Context, situation: Situation) -> bool:
        """Whether it is answered, about the thing meant, with something not already said."""
        if len(question.text) > _LONGEST:
            return False
        reply, after = self._ask(question.text, context, situation)
        if reply.kind is not ReplyKind.ANSWER or reply.urgent or not (request := after.request):
            return False
        if not question.attribute:
            repeated = any(
                step.reply and step.reply.detail == reply.detail for step in context.steps
            )
            around = request.origin.entities if request.origin else (None,)
            return question.subject in around and not repeated
        told = f"{context.reply.answer} {context.reply.detail}" if context.reply else ""
        as_meant = (
            after.subjects == (question.subject,) and question.attribute in request.attributes
        )
        return as_meant and not has_phrase(told, reply.answer)


def _is_at_hand(subject: Entity, situation: Situation) -> bool:
    site = situation.site
    return subject == site.city or bool(
        subject.point and subject.point.metres_to(site.point) < _WALK_M
    )


def _was_asked(question: _Question, context: Context) -> bool:
    """In these words, or in any."""
    return any(
        (step.reply and spelling_key(step.reply.heard) == spelling_key(question.text))
        or (
            question.subject in (step.subjects or step.results)
            and question.attribute in _told(step)
        )
        for step in context.steps
    )


def _told(step: Context) -> set[str]:
    """Whoever was shown the way to a place in town has been told how far it is."""
    asked = (
        {attributes()[name].reads for name in step.request.attributes} if step.request else set()
    )
    in_town = all(each.kind == "venue" for each in step.subjects or step.results)
    return asked | {"distance"} if in_town and (not asked or "location" in asked) else asked


def _rotated(items: list[_Item], seed: int) -> list[_Item]:
    start = seed % max(len(items), 1)
    return items[start:] + items[:start]
