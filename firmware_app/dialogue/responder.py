"""Answers, confirms, narrows down or abstains, and says what to remember."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from firmware_app.dialogue.beliefs import Interpretation, beliefs
from firmware_app.dialogue.findings import tell_all
from firmware_app.dialogue.telling import Scene
from firmware_app.dialogue.wording import Wording, capitalised, sentences
from firmware_app.messages import (
    Act,
    Choice,
    Context,
    Reply,
    ReplyKind,
    Situation,
)

# The share of belief that one answer needs before it is given unasked.
_SURE = 0.75
_WORTH_OFFERING = 0.04
_MOST_CHOICES = 3
_MOST_STEPS = 20


@dataclass(frozen=True)
class _Outcome:
    interpretation: Interpretation
    reply: Reply
    context: Context


class Responder:
    def __init__(self, words: Wording, fallback: str) -> None:
        self._words = words
        self._fallback = fallback or words.say("talk.fallback")

    def respond(
        self, interpretations: Sequence[Interpretation], context: Context, situation: Situation
    ) -> tuple[Reply, Context]:
        """Readings with one answer pool their belief. If none prevails, the visitor picks."""
        if not interpretations:
            return self.refuse("unheard", "", ReplyKind.UNHEARD), context
        pooled: dict[tuple[object, ...], tuple[float, _Outcome]] = {}
        for each, probability in zip(interpretations, beliefs(interpretations), strict=True):
            outcome = self._outcome(each, context, situation)
            reply = outcome.reply
            same = (
                (reply.kind,) if reply.kind is ReplyKind.UNKNOWN else (reply.answer, reply.detail)
            )
            belief, first = pooled.get(same, (0.0, outcome))
            pooled[same] = (belief + probability, first)
        ranked = sorted(pooled.values(), key=lambda pair: -pair[0])
        for belief, outcome in ranked:
            if outcome.interpretation.request.act is Act.EMERGENCY and belief > 1 - _SURE:
                return outcome.reply, outcome.context
        belief, best = ranked[0]
        offers = [o for b, o in ranked if b >= _WORTH_OFFERING and o.reply.kind is ReplyKind.ANSWER]
        if (
            belief >= _SURE
            or not offers
            or best.reply.kind not in (ReplyKind.ANSWER, ReplyKind.UNKNOWN)
        ):
            confidence = round(min(belief, 1) * best.interpretation.confidence, 2)
            return replace(best.reply, confidence=confidence), best.context
        return self._confirm(offers[:_MOST_CHOICES], best.reply.heard, belief, context)

    def refuse(self, reason: str, heard: str, kind: ReplyKind) -> Reply:
        headline, detail = self._words.table("refusals")[reason]
        return Reply(heard, kind, headline, detail, confidence=0.0)

    def _outcome(self, found: Interpretation, context: Context, situation: Situation) -> _Outcome:
        request, findings, heard = found.request, found.findings, found.reading.text
        if request.act is Act.DEFINE:
            return _Outcome(found, self._definition(request.kind or "", heard), Context())
        if not findings.items:
            return _Outcome(found, *self._social(request.act, heard, context, situation))
        scene = Scene(self._words, request, findings, situation)
        telling = tell_all(scene)
        unknown = telling.kind is ReplyKind.UNKNOWN
        reply = Reply(
            heard=heard,
            kind=telling.kind,
            answer=telling.headline
            if _is_address(telling.headline)
            else capitalised(telling.headline),
            detail=sentences(telling.detail, self._fallback if unknown else ""),
            values=telling.values,
            about=tuple(scene.name(each) for each in findings.subjects or telling.results),
            choices=tuple(choice.label for choice in telling.choices),
            source="; ".join(
                self._words.say("talk.credit", **each._asdict()) for each in findings.credits
            ),
            urgent=request.act is Act.EMERGENCY,
            marked=telling.evidence[0].answer if telling.evidence else "",
            evidence=telling.evidence,
        )
        if unknown and found.offer and not context.narrowing:
            return _Outcome(found, *self._offering(found.offer, reply, context))
        nameless = any(each.unknown for each in request.targets)
        if context.narrowing and (nameless or request.act is Act.OTHER):  # a choice, misheard?
            if nameless:
                context = replace(context, request=request, subjects=(), results=())
            reply = replace(reply, choices=tuple(choice.label for choice in context.choices))
            return _Outcome(found, reply, replace(context, reply=reply))
        if request.act is not Act.ASK:
            return _Outcome(found, reply, replace(context, choices=(), reply=reply))
        step = Context(request, findings.subjects, telling.results, telling.choices, reply)
        return _Outcome(found, reply, replace(step, steps=(*context.steps, step)[-_MOST_STEPS:]))

    def _offering(self, offer: Choice, unknown: Reply, context: Context) -> tuple[Reply, Context]:
        """What is too doubtful to give is shown only if the visitor asks to see it."""
        detail = sentences(self._fallback, self._words.say("talk.offer"))
        headline = self._words.say("talk.unsure")
        reply = replace(unknown, answer=headline, detail=detail, choices=(offer.label,))
        return reply, replace(context, choices=(offer,), reply=reply)

    def _definition(self, term: str, heard: str) -> Reply:
        words = self._words
        detail = words.say("definitions.detail", term=term, meaning=words.say(f"glossary.{term}"))
        credit = words.say("definitions.credit")
        return Reply(heard, ReplyKind.ANSWER, capitalised(term), sentences(detail), source=credit)

    def _social(
        self, act: Act, heard: str, context: Context, situation: Situation
    ) -> tuple[Reply, Context]:
        if act is Act.REPEAT and context.reply:
            return replace(context.reply, heard=heard), context
        if act is Act.BACK and (earlier := _step_back(context)) and earlier.reply:
            return replace(earlier.reply, heard=heard), earlier
        city = situation.site.city
        town = city.name if city else self._words.say("talk.town")
        asked = context.choices and not context.narrowing
        key = "declined_choices" if act is Act.DECLINE and asked else act
        headline, detail = (text.format(town=town) for text in self._words.table("social")[key])
        reply = Reply(heard, ReplyKind.SOCIAL, headline, detail)
        if act is Act.LEAVE:
            return reply, Context()
        return reply, context if context.narrowing else replace(context, choices=())

    def _confirm(
        self, offers: Sequence[_Outcome], heard: str, belief: float, context: Context
    ) -> tuple[Reply, Context]:
        """Offers the names where those tell the readings apart, and else the whole questions."""
        words, readings = self._words, [offer.interpretation.reading for offer in offers]
        names = [set(each.names) for each in readings]
        shared = set.intersection(*names) if len(names) > 1 else set()
        labels = [
            words.listed(dict.fromkeys(name for name in reading.names if name not in shared))
            for reading in readings
        ]
        if not all(labels) or len(set(labels)) < len(labels):
            labels = [reading.text for reading in readings]
        choices = tuple(
            Choice(label, offer.interpretation.request, next(iter(offer.context.subjects), None))
            for label, offer in zip(labels, offers, strict=True)
        )
        one = len(choices) == 1
        reply = Reply(
            heard=heard,
            kind=ReplyKind.CLARIFY,
            answer=words.say("talk.did_you_mean", name=labels[0].rstrip(".?"))
            if one
            else words.say("talk.did_you_mean_one_of"),
            detail=words.say("talk.how_to_confirm" if one else "talk.how_to_choose"),
            choices=tuple(labels),
            confidence=round(belief, 2),
        )
        return reply, replace(context, request=choices[0].request, choices=choices, reply=reply)


def _step_back(context: Context) -> Context | None:
    """Out of a "did you mean" to the last step, and else to the one before it."""
    confirming = context.choices and context.steps and context.choices != context.steps[-1].choices
    steps = context.steps if confirming else context.steps[:-1]
    return replace(steps[-1], steps=steps) if steps else None


def _is_address(headline: str) -> bool:
    """A web address keeps its case."""
    return " " not in headline and "." in headline
