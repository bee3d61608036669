"""A guide with some FAQs, which says which of them it gives."""

import re
import time
from dataclasses import replace

from firmware_app.guide.guide import Guide
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import words
from firmware_app.messages import Context, Hearing, Reading, ReplyKind, Request, Target
from firmware_app.settings.config import Settings, SiteSettings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import remove_source

NUMBERS = {"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}


class Kiosk:
    def __init__(self, home, files, site):
        paths = replace(Paths.resolve(), home=home)
        if site != SiteSettings():
            remove_source(paths, "helsinki")
        add_sources(paths, files)
        self.knowledge = Knowledge(paths.site_database, paths.world_database)
        self.guide = Guide(paths, Settings(site=site), self.knowledge)
        self.situation = self.guide.situation(None, clock_trusted=True)
        self.times = []

    def faq_for(self, readings, context, typed=False):
        """The question, answer and place of the FAQ that is given, if one is."""
        started = time.process_time()
        reply, after = self.guide.respond(Hearing(readings), context, self.situation, typed=typed)
        self.times.append(time.process_time() - started)
        offers = after.choices if reply.kind is ReplyKind.UNKNOWN else ()
        self.offered = next((each.label for each in offers if each.request.topic), None)
        topic = after.request.topic if after.request and reply.kind is ReplyKind.ANSWER else ""
        stated = [self.knowledge.facts(topic, each) for each in ("question", "answer")]
        return (*(each[0].value for each in stated), reply.about[0:1]) if all(stated) else None

    def speaking_of(self, text):
        """The context after the kiosk has said this, if it names places other than as "in X"."""
        said = words(text)
        reader, site = self.guide.understander._reader, self.situation.site
        marked = reader.read(text, Context(), site, typed=True).plain
        found = [
            (len(said) * each.start // len(marked.tokens), marked.text(each), each.links[0].entity)
            for each in marked.mentions()
            if len(each.linked("venue")) == 1
        ]
        for at in range(len(said)):
            runs = [" ".join(said[at : at + size]) for size in range(1, 12)]
            names = self.knowledge.named(runs)
            found += ((at, e.key, e.entity) for e in names if e.role != "partial" or " " in e.key)
        places, taken = {}, set()
        for at, name, place in sorted(found, key=lambda each: -len(each[1])):
            span = range(at, at + len(words(name)))
            locates = {"in", "near", "on", "around"} & set(said[max(at - 2, 0) : at])
            is_a_number = set(words(name)) <= NUMBERS
            if place.kind == "venue" and taken.isdisjoint(span) and not (locates or is_a_number):
                places[at] = place
            taken.update(span)
        if not (named := tuple(dict.fromkeys(places[at] for at in sorted(places)))):
            return None
        request = Request(
            attributes=("description",), targets=(Target(named[-1].name, named[-1:]),)
        )
        return Context(request, named[-1:], named if len(named) > 1 else ())

    def after(self, history):
        """The other party's turns stand for the kiosk's. The visitor's may pick among places."""
        context = Context()
        for turn in history:
            if turn["speaker"] == "S":
                naming = re.split("address|located at|they're at", turn["text"])[0]
                context = self.speaking_of(naming) or context
                continue
            hearing = Hearing((Reading(turn["text"]),))
            picked = self.guide.respond(hearing, context, self.situation)[1].subjects
            named = self.speaking_of(turn["text"])
            if len(picked) == 1 and picked[0] in context.results:
                context = replace(context, subjects=picked)
            elif named and named.subjects == picked:
                context = named
        return context
