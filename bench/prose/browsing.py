"""How many simulated visitors narrow a broad topic down to one paragraph within three turns.

python -m bench.prose.browsing FOLDER

Each has one paragraph in mind. They take the first choice that is a topic of it, or else "something
else", or else "more". The ranker was learnt on places, so no paragraph here was used in learning.
"""

import argparse
import math
import random
from collections import Counter
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from unittest.mock import patch

from bench.narrowing.measure import WORDS, misheard, tf_idf
from bench.narrowing.visitors import TURNS
from bench.prose.library import guide_for, home_with, query_of
from firmware_app.answering.prose.browsing import topics_of
from firmware_app.answering.prose.scope import Scope
from firmware_app.answering.prose.summaries import brief, on_topic
from firmware_app.answering.splitting import Splitter
from firmware_app.guide.guide import Guide
from firmware_app.knowledge.passages import Paragraph
from firmware_app.language.prose_words import table
from firmware_app.messages import Context, Hearing, Reading

VISITORS = 150


def targets(guide: Guide) -> list[tuple[str, Paragraph]]:
    situation, found = guide.situation(None, clock_trusted=True), []
    for topic in table("broad_topics"):
        reply, context = guide.respond(Hearing((Reading(topic),)), Context(), situation)
        if reply.choices and context.request.query:
            passages = on_topic(query_of(guide, topic), Scope(guide.knowledge, situation))
            found += [(topic, each) for each in dict.fromkeys(p.paragraph for p in passages)]
    return found


def turns_taken(guide: Guide, topic: str, target: Paragraph, hear) -> float:
    situation, context, said = guide.situation(None, clock_trusted=True), Context(), topic
    wanted = topics_of(target) | {WORDS.say("narrowing.otherwise")}
    for turn in range(TURNS + 1):
        heard = Hearing((Reading(hear(said) if turn else said),))
        reply, context = guide.respond(heard, context, situation)
        if any(brief(each)[1:] in reply.detail for each in target.sentences):
            return turn
        said = next((each.label for each in context.choices if each.label in wanted), "more")
    return math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    with home_with(sorted(parser.parse_args().folder.glob("*.md"))) as paths:
        guide = guide_for(paths)
        everyone = targets(guide)
        print("paragraphs by topic:", dict(Counter(topic for topic, _ in everyone)))
        paragraphs = {each for _, each in everyone}
        counts = Counter(topic for each in paragraphs for topic in topics_of(each))
        baseline = patch.object(Splitter, "best", tf_idf(counts, len(paragraphs)))
        crowd = random.Random(0).sample(everyone, min(VISITORS, len(everyone)))
        for ranker, ranking in (("learnt", nullcontext()), ("tf-idf", baseline)):
            with ranking:
                garbled = partial(misheard, rng=random.Random(0))
                for name, hear in (("heard right", str), ("misheard", garbled)):
                    turns = [turns_taken(guide, *each, hear) for each in crowd]
                    share = sum(each <= TURNS for each in turns) / len(turns)
                    print(f"{ranker}, {name}: {share:.1%} of {len(turns)} within {TURNS} turns")


if __name__ == "__main__":
    main()
