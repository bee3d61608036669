"""Shows the best few of many paragraphs, and offers topics that split the rest."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from firmware_app.answering.splitting import Splitter
from firmware_app.knowledge.passages import Paragraph, Passage
from firmware_app.language.prose_words import word_set
from firmware_app.language.sentences import names_in
from firmware_app.messages.prose import Query

SHOWN = 3
_MOST_TOPICS = 6  # of one paragraph
_LONGEST_TOPIC = 28  # characters


class Selection(NamedTuple):
    shown: list[Passage]
    left: int  # paragraphs that meet the topics chosen, shown or not
    topics: list[str]
    other_topics: bool


def select(passages: Sequence[Passage], query: Query, page: int) -> Selection:
    """Each paragraph stands for itself by its best sentence."""
    best = {each.paragraph: each for each in reversed(passages)}
    paragraphs = list(dict.fromkeys(each.paragraph for each in passages))
    asked = word_set("stop").union(query.terms)
    every = {topic for each in paragraphs for topic in topics_of(each)}
    idle = {topic for topic in every if asked.issuperset(topic.lower().split())}
    topics = {paragraph: topics_of(paragraph) - idle for paragraph in paragraphs}
    left = [each for each in paragraphs if topics[each].issuperset(query.chosen)]
    left.sort(key=lambda p: (p.number in query.seen, not topics[p].isdisjoint(query.passed)))
    shown = range(len(left))[page * SHOWN : (page + 1) * SHOWN]
    known = [at for at, each in enumerate(left) if at in shown or each.number in query.seen]
    splitter = Splitter(_shared([topics[each] for each in left]), known, query.passed)
    offered = splitter.best() if len(left) > SHOWN else []
    unreached = (topics[each] for at, each in enumerate(left) if at not in known)
    more = any(each and each.isdisjoint((*offered, *query.passed)) for each in unreached)
    return Selection([best[left[at]] for at in shown], len(left), offered, more)


@lru_cache(maxsize=512)
def topics_of(paragraph: Paragraph) -> frozenset[str]:
    """Its title, its headings and the names in it."""
    named = (name for each in paragraph.sentences for name in names_in(each))
    found = {paragraph.owner.name, *paragraph.heading.split(", "), *named}
    return frozenset(each for each in found if 1 < len(each) <= _LONGEST_TOPIC)


def _shared(items: Sequence[Collection[str]]) -> list[list[str]]:
    """The most shared of each one's topics, in a fixed order so that ties fall the same way."""
    counts = Counter(topic for topics in items for topic in topics)
    return [sorted(topics, key=lambda t: (-counts[t], t))[:_MOST_TOPICS] for topics in items]
