"""Gathers what the prose says of one thing, in pages that each fit the screen."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from firmware_app.answering.prose.scope import Scope, names
from firmware_app.knowledge.passages import Passage
from firmware_app.knowledge.records import ARTICLE
from firmware_app.language.prose_words import table, word_set
from firmware_app.language.sentences import stems
from firmware_app.language.text import words
from firmware_app.messages.prose import Query, Subject

PAGE = 240  # characters
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_YEAR = re.compile(r"\b1\d{3}\b")
_LONG_ASIDE = 25  # characters; "(760 mi)" may stay
_OPENING = 3  # words before a name, within which a sentence is still about it


def on_topic(query: Query, scope: Scope) -> list[Passage]:
    """The sentences to tell, in the order to tell them."""
    named = {word for each in query.subjects for word in words(each.said)}
    aspect = [term for term in query.terms if term not in named]
    if not aspect:
        return _on_subject(query.subjects[0], query, scope)
    wanted = stems(" ".join(aspect))
    kin = table("broad_topics").get(" ".join(aspect), "")
    own = [p for each in query.subjects[:1] for p in _own_prose(each, scope)]
    found = own or scope.libraries[0].ranked([*wanted, *stems(kin)], every=not kin)
    allowed = {p for p in {each.paragraph for each in found} if scope.allows(p, query.subjects)}
    found = [each for each in found if each.paragraph in allowed]
    headed = [each for each in found if set(stems(each.paragraph.heading)).issuperset(wanted)]
    if headed or query.heading_only:
        return sorted(headed, key=lambda each: (each.paragraph.number, each.position))
    return [
        each
        for each in found
        if set(each.stems).union(each.paragraph.label_stems).issuperset(wanted)
        or not set(stems(kin)).isdisjoint(each.stems)
        or (own and "century" in kin and _YEAR.search(each.text))
    ]


def background(subject: Subject, scope: Scope) -> list[Passage]:
    """What the world's prose says of it."""
    return [p for each in subject.entities[:1] for p in scope.libraries[-1].about(each.id)]


def pages(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """Whole sentences under one label."""
    page: list[Passage] = []
    for passage in passages:
        length = sum(len(brief(each.text)) for each in (*page, passage))
        if page and (length > PAGE or passage.paragraph.label != page[0].paragraph.label):
            yield page
            page = []
        page.append(passage)
    if page:
        yield page


def brief(sentence: str) -> str:
    """Less its footnote marks and long asides."""
    return _ASIDE.sub(
        lambda aside: "" if "[" in aside[0] or aside[0][_LONG_ASIDE:] else aside[0], sentence
    )


def _on_subject(subject: Subject, query: Query, scope: Scope) -> list[Passage]:
    """Its own document, or else its section, or else the sentences that tell of it."""
    site = scope.libraries[0]
    wordings = dict.fromkeys([subject.said, *(each.name for each in subject.entities[:1])])
    found = [p for each in wordings for p in site.ranked(_telling(each), every=True)]
    found = [each for each in dict.fromkeys(found) if scope.allows(each.paragraph, [subject])]
    titled = (p.paragraph.owner for p in found if _is_title(p.paragraph.owner.name, query))
    document = next((each for each in titled if each.kind == ARTICLE), None)
    own = site.about(document.id) if document else _own_prose(subject, scope, documents_only=True)
    if own:
        return _from_the_lead(own, subject)
    found.sort(key=lambda each: (each.paragraph.number, each.position))
    if section := [each for each in found if names(stems(each.paragraph.heading), subject)]:
        return section
    told = [each for each in found if _opens_with(each, subject)]
    if not subject.entities:  # a passing mention is better than nothing, but not than a profile
        told += [each for each in found if names(each.stems, subject)]
    return list(dict.fromkeys(p for each in told for p in _with_sequel(each)))


def _own_prose(subject: Subject, scope: Scope, *, documents_only: bool = False) -> list[Passage]:
    documents = (
        document
        for each in subject.entities
        for document in scope.knowledge.having("about", each.id, ARTICLE)
    )
    found = [p for each in documents for p in scope.libraries[0].about(each.id)]
    found += [] if documents_only else background(subject, scope)
    return [each for each in found if scope.allows(each.paragraph, [subject])]


def _from_the_lead(document: list[Passage], subject: Subject) -> list[Passage]:
    """From the sentence that says what it is, if that is not the first."""
    if any(each.paragraph.heading for each in document):
        return document  # with sections, it has been put in order
    leads = (
        at for at, each in enumerate(document) if not each.position and _defines(each, subject)
    )
    lead = next(leads, 0)
    return [*document[lead:], *document[:lead]]


def _defines(passage: Passage, subject: Subject) -> bool:
    said = words(_ASIDE.sub("", passage.text))
    verb = next((at for at, word in enumerate(said) if word in word_set("copulas")), None)
    return (
        verb is not None
        and said[verb + 1 : verb + 2] in (["a"], ["an"], ["the"])
        and said[:verb][said[0] == "the" :][:1] == _telling_words(subject.said)[:1]
    )


def _opens_with(passage: Passage, subject: Subject) -> bool:
    return names(passage.stems[: _OPENING + len(words(subject.said))], subject)


def _with_sequel(passage: Passage) -> list[Passage]:
    """And the sentences after it that go on with "it"."""
    paragraph, position = passage
    later, going_on = paragraph.passages[position + 1 :], word_set("sequels")
    return [passage, *takewhile(lambda each: not going_on.isdisjoint(words(each.text)[:1]), later)]


def _is_title(title: str, query: Query) -> bool:
    return _telling(title.partition(",")[0]) == stems(" ".join(query.terms))


def _telling(text: str) -> tuple[str, ...]:
    return stems(" ".join(_telling_words(text)))


def _telling_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in word_set("stop")]
