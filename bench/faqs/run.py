"""How often the right FAQ is given, and how often one is given that should not be.

    python bench/faqs/run.py own [--half 0|1]
    python bench/faqs/run.py paraphrases DSTC10_FOLDER [--half 0|1]
    python bench/faqs/run.py turns DSTC10_FOLDER

The weights and thresholds were set on half 0.
"""

import argparse
import csv
import json
import random
import re
import time
import tomllib
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from firmware_app.guide.guide import Guide
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key, words
from firmware_app.messages import Context, Hearing, Point, Reading, ReplyKind, Request, Target
from firmware_app.settings.config import Settings, SiteSettings
from firmware_app.settings.paths import Paths
from firmware_app.understanding import faqs
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import remove_source

HERE = Path(__file__).parent
SAN_FRANCISCO = Point(37.7879, -122.4075)
NUMBERS = {"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
PARAPHRASES = 600
PREAMBLES = (
    "", "ok great and ", "um thanks, one more thing, ", "that sounds lovely, do you know ",
    "we are arriving on friday so ", "right, my wife wanted me to ask ",
)  # fmt: skip


class Kiosk:
    def __init__(self, home, files, site):
        paths = replace(Paths.resolve(), home=home)
        started = time.process_time()
        if site != SiteSettings():
            remove_source(paths, "helsinki")
        add_sources(paths, files)
        megabytes = paths.site_database.stat().st_size / 1e6
        print(f"imported in {time.process_time() - started:.1f} s of CPU, to {megabytes:.0f} MB")
        self.knowledge = Knowledge(paths.site_database, paths.world_database)
        self.guide = Guide(paths, Settings(site=site), self.knowledge)
        self.situation = self.guide.situation(None, clock_trusted=True)
        self.times = []

    def faq_for(self, readings, context, typed=False):
        """The question, answer and place of the FAQ that is given, if one is."""
        started = time.process_time()
        reply, after = self.guide.respond(Hearing(readings), context, self.situation, typed=typed)
        self.times.append(time.process_time() - started)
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


def own(kiosk, half):
    """Model-written questions to the default FAQ and an office's, and near misses."""
    with (HERE / f"asked-{half}.csv").open(encoding="utf-8") as file:
        for asked, opening in list(csv.reader(file))[1:]:
            given = kiosk.faq_for((Reading(asked),), Context(), typed=True)
            yield (
                asked,
                given,
                bool(opening),
                bool(given and opening and given[0].startswith(opening)),
            )


def paraphrases(kiosk, half, folder):
    """One place's question is put about another, which may or may not have that topic."""
    patterns = tomllib.loads((HERE / "topics.toml").read_text(encoding="utf-8"))

    def topics(text, place):
        text = text.lower().replace(place.lower(), "it")
        return {name for name, pattern in patterns.items() if re.search(pattern, text)}

    by_place = defaultdict(list)
    with (folder / "faq.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            by_place[row["place"]].append(row)
    places = [each for each in list(by_place)[half::2] if kiosk.speaking_of(each)]
    chance, count = random.Random(half), 0
    while count < PARAPHRASES:
        lender, place = chance.sample(places, 2)
        question = chance.choice(by_place[lender])["question"]
        asked = re.sub(f"(?i)(the )?{re.escape(lender)}", chance.choice((place, "it")), question)
        wanted = topics(question, lender)
        keeps_name = {w for w in words(lender) if len(w) > 3} & set(words(asked)) - set(
            words(place)
        )
        held = [topics(f"{e['question']} {e['answer']}", place) for e in by_place[place]]
        is_copy = any(words(e["question"]) == words(asked) for e in by_place[place])
        if len(wanted) != 1 or keeps_name or is_copy:
            continue
        count += 1
        asked = chance.choice(PREAMBLES) + spelling_key(asked)
        given = kiosk.faq_for((Reading(asked),), kiosk.speaking_of(place))
        is_its_own = given and any(words(e["question"]) == words(given[0]) for e in by_place[place])
        is_right = is_its_own and wanted <= topics(f"{given[0]} {given[1]}", place)
        yield asked, given, any(wanted <= each for each in held), bool(is_right)


def turns(kiosk, folder):
    for line in (folder / "turns.jsonl").read_text(encoding="utf-8").splitlines():
        turn = json.loads(line)
        context = kiosk.after(turn["history"])
        scores = np.array([each["score"] for each in turn["nbest"][:5]])
        shares = np.exp(scores - scores.max()) / np.exp(scores - scores.max()).sum()
        readings = (
            Reading(e["hyp"], float(p)) for e, p in zip(turn["nbest"], shares, strict=False)
        )
        given = kiosk.faq_for(tuple(readings), context)
        gold = [
            tuple(map(words, (e["title"], e["body"], e["entity"] or "")))
            for e in turn["gold"] or ()
        ]
        is_right = given and tuple(map(words, (given[0], given[1], "".join(given[2])))) in gold
        yield turn["question"], given, bool(gold), bool(is_right)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=("own", "paraphrases", "turns"))
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--forced", action="store_true", help="give the best FAQ, however poor")
    given = parser.parse_args()
    if given.forced:
        faqs._least = lambda answer, occasion: 0.01
    with TemporaryDirectory() as home:
        if given.set == "own":
            kiosk = Kiosk(Path(home), [HERE / "office.csv"], SiteSettings())
            results = own(kiosk, given.half)
        else:
            files = [given.folder / "places.json", given.folder / "faq.csv"]
            kiosk = Kiosk(Path(home), files, SiteSettings(location=SAN_FRANCISCO))
            is_turns = given.set == "turns"
            results = (
                turns(kiosk, given.folder)
                if is_turns
                else paraphrases(kiosk, given.half, given.folder)
            )
        total = Counter()
        for asked, faq, has_one, is_right in results:
            total[has_one, "right" if is_right else "wrong" if faq else "none"] += 1
            if given.misses and not is_right and (has_one or faq):
                print(f"{'missed' if has_one else 'needless'}: {asked} -> {faq}")
    right, wrong, none = (total[True, each] for each in ("right", "wrong", "none"))
    print(f"{right + wrong + none} have a FAQ: {right} right, {wrong} get another, {none} get none")
    print(
        f"{total[False, 'wrong'] + total[False, 'none']} have none: {total[False, 'wrong']} get one"
    )
    print(f"median {1000 * median(kiosk.times):.0f} ms of CPU a question")


if __name__ == "__main__":
    main()
