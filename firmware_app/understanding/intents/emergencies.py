"""Tells a call for help from a question that only sounds like one.

To miss one costs far more than to show the emergency number needlessly.
"""

from collections.abc import Sequence

from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.language.text import has_phrase
from firmware_app.messages import Act
from firmware_app.understanding.intents.classifier import Intent, Judgement
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance

_LIKELY_FOR_THE_WHOLE, _LIKELY_FOR_A_CLAUSE = 0.35, 0.7  # probabilities
_LIKE_A_CALL_FOR_HELP = 0.55  # a likeness
_NEARLY_THE_NEAREST = 0.1  # how far behind another intent's its likeness may be
_CLEARLY_ASKED = 0.6  # a probability
_ASKED_OF_HELP_TOO = (None, "location", "distance", "description", "phone")


class EmergencyDetector:
    def __init__(self, intents: Sequence[Intent]) -> None:
        self._number = next(each.number for each in intents if each.act is Act.EMERGENCY)

    def detects(
        self, bare: Utterance, judgements: Sequence[Judgement], parses: Sequence[Parse]
    ) -> bool:
        """`bare` has no names marked, so that none hides a word such as "ambulance"."""
        if _is_past_or_supposed(bare):
            return False
        asked = [(name, parse) for parse in parses for name in _places_asked_about(parse)]
        alarms = bare.marks("alarm")
        if any(
            not bare.led_by(alarm, "is_not")  # "it's not an emergency" is believed
            and not any(_is_part_of_the_name(alarm, *each) for each in asked)
            for alarm in alarms
        ):
            return True
        whole, *clauses = judgements
        clauses = [e for e in clauses if not any(_is_within(each, e.clause) for each in alarms)]
        asked = [each for each in asked if each[0].doubtful]  # the rest were judged as names
        unnamed = [e for e in clauses if not any(_is_within(name, e.clause) for name, _ in asked)]
        if any(
            self._sounds_urgent(e, _LIKELY_FOR_A_CLAUSE, _LIKE_A_CALL_FOR_HELP) for e in unnamed
        ):
            return True
        only_asks = any(_has_no_other_words(parse) for _, parse in asked)
        return not (alarms or only_asks) and self._sounds_urgent(whole, _LIKELY_FOR_THE_WHOLE, 0)

    def _sounds_urgent(
        self, judged: Judgement, least_probability: float, least_likeness: float
    ) -> bool:
        probability, likeness = judged.probabilities[self._number], judged.likenesses[self._number]
        outdone = likeness < judged.likenesses.max() - _NEARLY_THE_NEAREST
        return bool(probability > least_probability and likeness > least_likeness and not outdone)


def _places_asked_about(parse: Parse) -> list[Mention]:
    """The town's places that a clear question names. A pub's grim name is no call for help."""
    intent, whole = parse.intent, parse.focus.whole
    asks = intent.attribute or intent.follows == "amend"
    if not asks or parse.unexplained or parse.probability < _CLEARLY_ASKED:
        return []
    return [
        name
        for name in whole.mentions(Sort.NAME)
        if any(has_phrase(link.entity.name, whole.text(name)) for link in name.linked(*LOCAL_KINDS))
        and (name.length > 1 or intent.attribute not in _ASKED_OF_HELP_TOO)  # "where's the fire?"
        and not whole.led_by(name, "indefinite")  # "there's a drowning man"
    ]


def _is_part_of_the_name(alarm: Mark, name: Mention, parse: Parse) -> bool:
    """ "I need an ambulance" calls for help even where the map has a place called Ambulance."""
    attribute = parse.intent.attribute
    longer = bool(attribute) and name.length > alarm.end - alarm.start
    return name.covers(alarm) and (longer or attribute not in _ASKED_OF_HELP_TOO)


def _is_within(phrase: Mention | Mark, clause: Utterance) -> bool:
    return clause.start <= phrase.start < clause.end


def _has_no_other_words(parse: Parse) -> bool:
    """Whether there is nothing but names outside the clause that asks."""
    focus = parse.focus
    return all(
        focus.start <= index < focus.end or isinstance(item, Mention)
        for index, item in focus.whole.items()
    )


def _is_past_or_supposed(utterance: Utterance) -> bool:
    """ "Which panel was stolen in 1934?" and "what do I do if my wallet is stolen?"."""
    if not utterance.part(0, 3).says("wh") or utterance.says("pressing"):
        return False
    if utterance.says("supposing"):
        return not utterance.marks("alarm")
    tokens = utterance.tokens
    if utterance.says("present", "speaker", "own") or any(each.after_pause for each in tokens):
        return False
    years = [each for each in utterance.marks("number") if utterance.led_by(each, "in")]
    # "Collapsed" and "stopped breathing" are in the past tense, however urgent they are.
    verbs = [at for at, each in enumerate(tokens) if each.word.endswith("ed")]
    alarming = any(each.start <= at < each.end for each in utterance.marks("alarm") for at in verbs)
    told = bool(verbs) and not (alarming or utterance.says("where"))
    return utterance.says("past") or bool(years) or told
