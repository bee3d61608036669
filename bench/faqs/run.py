"""How often the right FAQ is given, and how often one is given that should not be.

python -m bench.faqs.run sites [FOLDER]
python -m bench.faqs.run own [--half 0|1]
python -m bench.faqs.run paraphrases DSTC10_FOLDER [--half 0|1]
python -m bench.faqs.run turns DSTC10_FOLDER
"""

import argparse
import csv
import json
import random
import re
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from bench.faqs.kiosk import Kiosk
from bench.faqs.sites import SITES, questions
from firmware_app.language.text import spelling_key, words
from firmware_app.messages import Context, Point, Reading
from firmware_app.settings.config import SiteSettings
from firmware_app.understanding.own import faqs

HERE = Path(__file__).parent
SAN_FRANCISCO = Point(37.7879, -122.4075)
PARAPHRASES = 600
PREAMBLES = (
    "", "ok great and ", "um thanks, one more thing, ", "that sounds lovely, do you know ",
    "we are arriving on friday so ", "right, my wife wanted me to ask ",
)  # fmt: skip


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


def on_sites(folder, show_misses):
    totals = defaultdict(Counter)
    for kiosk, manner, asked, context, wanted in questions(folder):
        given = kiosk.faq_for((Reading(asked),), context, typed=True)
        totals[manner]["offered"] += kiosk.offered == wanted
        count(totals[manner], asked, given, bool(wanted), given and given[0] == wanted, show_misses)
    for manner, total in totals.items():
        print(f"{manner}: {report(total)}; {total['offered']} more were offered the right one")


def count(total, asked, faq, has_one, is_right, show_misses):
    total[has_one, "right" if is_right else "wrong" if faq else "none"] += 1
    if show_misses and not is_right and (has_one or faq):
        print(f"{'missed' if has_one else 'needless'}: {asked} -> {faq}")


def report(total):
    right, wrong, none = (total[True, each] for each in ("right", "wrong", "none"))
    needless, spared = total[False, "wrong"], total[False, "none"]
    return (
        f"{right + wrong + none} have a FAQ: {right} right, {wrong} get another;"
        f" {needless + spared} have none: {needless} get one"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=("sites", "own", "paraphrases", "turns"))
    parser.add_argument("folder", nargs="?", type=Path, default=SITES)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--forced", action="store_true", help="give the best FAQ, however poor")
    given = parser.parse_args()
    if given.forced:
        faqs._least = lambda answer, occasion: 0
    if given.set == "sites":
        on_sites(given.folder, given.misses)
        return
    with TemporaryDirectory() as home:
        if given.set == "own":
            kiosk = Kiosk(Path(home), [HERE / "office.csv"], SiteSettings())
            results = own(kiosk, given.half)
        else:
            files = [given.folder / "places.json", given.folder / "faq.csv"]
            kiosk = Kiosk(Path(home), files, SiteSettings(location=SAN_FRANCISCO))
            if given.set == "turns":
                results = turns(kiosk, given.folder)
            else:
                results = paraphrases(kiosk, given.half, given.folder)
        total = Counter()
        for result in results:
            count(total, *result, given.misses)
    print(f"{report(total)}; median {1000 * median(kiosk.times):.0f} ms of CPU a question")


if __name__ == "__main__":
    main()
