"""How many simulated visitors narrow a vague request down within three turns, through real replies.

python -m bench.narrowing.measure [--visitors N]

It uses the town of GUIDEPOST_HOME, and only targets that bench.narrowing.fit never sees.

A visitor wishes for a place like their target: of its category and cuisine, and with some of its
extras. They make the opening request, and then only say what the screen offers: the first choice
that is part of their wish, or else "something else", or else "more". Each of these is a turn.
Success is a reply that lists a place with all that they wish for. Under "the very place", they
wish for everything about the target, and only the target itself will do.

When misheard, each word of every turn has one chance in four of being lost or replaced. Under
"opening too", so has each word of the opening. A visitor who sees that they were not understood
says it again, by its number if it has one, and says "back" first if the list has changed. All of
that costs turns.
"""

import argparse
import math
import random
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from statistics import median
from unittest.mock import patch

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from bench.narrowing.visitors import TURNS, Visitor, kiosk, visitors
from firmware_app.answering.splitting import OFFERED, Splitter
from firmware_app.dialogue.facets import facet_label
from firmware_app.dialogue.wording import Wording
from firmware_app.language.phonemes import english_phones
from firmware_app.language.terms import Terms
from firmware_app.language.text import words
from firmware_app.messages import Context, Hearing, Reading
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.understanding.intents.model import Model, model_path

MISHEARD = 0.25
WORDS = Wording(ENGLISH_DIR, Terms(ENGLISH_DIR))


@cache
def dictionary() -> dict[str, str]:
    everyday = Model.load(model_path(Paths.resolve().built)).everyday
    return {word: english_phones(word) for word in everyday if len(word) > 1}


@cache
def sound_alikes(word: str) -> list[str]:
    near = process.extract(english_phones(word), dictionary(), scorer=Levenshtein.distance, limit=6)
    return [other for *_, other in near if other != word]


def misheard(text: str, rng: random.Random) -> str:
    """Of the words that go wrong, 70% become a similar one, 15% any other, and 15% are lost."""

    def wrong(word: str) -> str:
        options = (sound_alikes(word), list(dictionary()), [""])
        return rng.choice(rng.choices(options, (70, 15, 15))[0])

    return " ".join(wrong(word) if rng.random() < MISHEARD else word for word in words(text))


def tf_idf(town: Counter, places: int) -> Callable:
    """Ranks a topic by how often the matches have it, and how seldom the whole town does."""

    def best(splitter: Splitter, count: int = OFFERED) -> list:
        def score(topic: object) -> float:
            return splitter._members[topic].bit_count() * math.log(places / max(town[topic], 1))

        return sorted(splitter.topics, key=score, reverse=True)[:count]

    return best


def turns_taken(
    visitor: Visitor, say: Callable, hear: Callable, *, exact: bool, opened: bool
) -> float:
    places, opening = visitor.request.places, visitor.request.opening
    wish = places[visitor.target] if exact else visitor.wish
    labels = {facet_label(topic, WORDS) for topic in wish} | {WORDS.say("narrowing.otherwise")}
    last, meant, wording = Context(), opening, opening  # where they stood, and what they said there
    context = last
    for turn in range(TURNS + 1):
        context = say(wording if opened and not turn else hear(wording), context)
        listed = [each for each in context.results if each in places]
        if any(each == visitor.target if exact else wish <= places[each] for each in listed):
            return turn
        choices = [choice.label for choice in last.choices]
        if _shown(context) == _shown(say(meant, last)):
            last, choices = context, [choice.label for choice in context.choices]
            meant = wording = next((each for each in choices if each in labels), "more")
        elif last.steps and context.steps[-1:] != last.steps[-1:]:
            wording = "go back"
        elif meant in choices:
            wording = f"number {WORDS.terms.word('number', str(choices.index(meant) + 1))}"
        else:
            wording = meant
    return math.inf


def _shown(context: Context) -> tuple:
    return context.results, [choice.label for choice in context.choices]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--visitors", type=int, default=500)
    wanted = parser.parse_args().visitors
    guide, situation = kiosk()
    crowd = visitors(guide, situation, learning=False, each=4)
    crowd = random.Random(0).sample(crowd, min(wanted, len(crowd)))
    requests = {each.request.opening: each.request for each in crowd}.values()
    town = Counter(t for each in requests for topics in each.places.values() for t in topics)
    baseline = tf_idf(town, len(guide.knowledge.of_kind("venue")))
    print(f"{len(crowd)} visitors; matches:", {each.opening: len(each.places) for each in requests})
    for ranker in ("learnt", "tf-idf"):
        times_ms, replies = [], {}

        def say(text: str, context: Context, replies=replies, times_ms=times_ms) -> Context:
            key = (text, *(step.request for step in context.steps), context.choices)
            if key not in replies:
                reply, after = guide.respond(Hearing((Reading(text),)), context, situation)
                replies[key] = after
                times_ms.append(reply.ms["answer"])
            return replies[key]

        rng = random.Random(0)
        with patch.object(Splitter, "best", baseline) if ranker == "tf-idf" else nullcontext():
            for name, hear, opened, exact in (
                ("heard right", str, True, False),
                ("turns misheard", partial(misheard, rng=rng), True, False),
                ("opening too", partial(misheard, rng=rng), False, False),
                ("the very place", str, True, True),
            ):
                turns = [turns_taken(each, say, hear, exact=exact, opened=opened) for each in crowd]
                within = (sum(t <= most for t in turns) / len(turns) for most in range(TURNS + 1))
                print(f"{ranker:7}{name:19}within 0-{TURNS} turns:", *(f"{s:6.1%}" for s in within))
        print(f"{ranker:7}median {median(times_ms):.0f} ms a reply")


if __name__ == "__main__":
    main()
