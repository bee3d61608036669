"""Tells what was read in the prose, in the prose's own words."""

from dataclasses import replace

from firmware_app.dialogue.telling import HEADLINE_LENGTH, Scene, Telling, shortened
from firmware_app.dialogue.wording import sentences
from firmware_app.messages import Choice, Evidence, ReplyKind
from firmware_app.messages.prose import Excerpt, Excerpts, Showing


def tell_excerpts(found: Excerpts, scene: Scene) -> Telling:
    words, excerpts = scene.words, found.excerpts
    match found.showing:
        case Showing.ANSWER:
            best = excerpts[0]
            evidence = tuple(_evidence(each, scene) for each in excerpts)
            return Telling(_headline(best), best.text, best.values, evidence=evidence)
        case Showing.DOUBTFUL:
            return Telling(words.say("prose.doubtful"), excerpts[0].text)
        case Showing.RUNNERS_UP:
            return _tell_runners_up(excerpts, scene)
        case Showing.SUMMARY:
            more = words.say("prose.more") if found.more else ""
            return Telling(shortened(excerpts[0].label), sentences(excerpts[0].text, more))
        case Showing.SELECTION:
            return _tell_selection(found, scene)
        case Showing.END:
            return Telling(words.say("prose.end"), kind=ReplyKind.UNKNOWN)


def _tell_runners_up(excerpts: tuple[Excerpt, ...], scene: Scene) -> Telling:
    words = scene.words
    headline = words.say("prose.runners_up", answers="; ".join(each.answer for each in excerpts))
    if not excerpts[0].answer or len(headline) > HEADLINE_LENGTH:
        headline = words.say("prose.other_sentences")
    detail = sentences(*dict.fromkeys(each.text for each in excerpts))
    return Telling(headline, detail, evidence=tuple(_evidence(each, scene) for each in excerpts))


def _tell_selection(found: Excerpts, scene: Scene) -> Telling:
    words, request = scene.words, replace(scene.request, skip=0)
    assert request.query
    query = replace(request.query, seen=request.query.seen | found.paragraphs)
    choices = [
        Choice(topic, replace(request, query=replace(query, chosen=(*query.chosen, topic))))
        for topic in found.topics
    ]
    if found.topics and found.other_topics:
        passing = replace(query, passed=(*query.passed, *found.topics))
        choices.append(scene.something_else(replace(request, query=passing)))
    headline = query.question
    if query.chosen:
        headline = words.say("prose.narrowed", topic=headline, chosen=", ".join(query.chosen))
    detail = sentences(*(each.text for each in found.excerpts))
    return Telling(shortened(headline), detail, choices=tuple(choices))


def _headline(excerpt: Excerpt) -> str:
    """A yes or no is never put into the prose's mouth: its sentence stands under its title."""
    return shortened(excerpt.answer or excerpt.label)


def _evidence(excerpt: Excerpt, scene: Scene) -> Evidence:
    source = excerpt.credit
    if excerpt.label != source:
        source = scene.words.say("prose.source", label=excerpt.label, credit=source)
    return Evidence(excerpt.answer, excerpt.text, source, excerpt.confidence)
