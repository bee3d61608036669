"""How many of MultiWOZ's opening turns have all their constraints read right.

python bench/constraints.py MULTIWOZ_FOLDER [--tuning] [--show]

GUIDEPOST_HOME must stand in Cambridge (52.2053,0.1218), with the folder's three *_db.json added.
A third of the dialogues, by a hash of their ids, were read while tuning. The rest are scored,
unless --tuning is given.

Each turn is asked as it is written, and the request that the kiosk acts on is compared with the
data set's dialogue state, wrong labels and all. It is right only if every line here holds.

name     If the state has one, the request is about that venue, and nothing else is scored.
domain   Otherwise it is a search, for the right one of food, lodging and sights.
type     It is the state's. If the state has none, the search is for the whole domain, or for
         "restaurant" or "hotel", which the data set labels only now and then.
others   Food, area, price range, stars, parking and internet are filters with the state's value,
         and there is no further filter. "No" and "don't care" both mean that it is not demanded.
"""

import argparse
import json
import zlib
from collections import Counter
from pathlib import Path

from rapidfuzz import fuzz

from firmware_app.guide.guide import Guide
from firmware_app.knowledge.categories import with_broader
from firmware_app.language.text import spelling_key
from firmware_app.messages import Context, Request
from firmware_app.settings.config import load_settings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

SLOTS = {
    "cuisine": "food",
    "diet": "food",
    "stars": "stars",
    "wifi": "internet",
    "column:parking": "parking",
    "column:area": "area",
    "column:price range": "pricerange",
    "column:type": "type",
}
SCORED = {*SLOTS.values(), "name"}
TYPES = {"university": "college", "sports_centre": "multiple sports"}
DOMAINS = {"food": "restaurant", "accommodation": "hotel"}
UNTYPED = ("food", "restaurant", "accommodation", "sight")
NOT_DEMANDED = ("no", "none", "dontcare", "")
SAME_SPELLING = 85  # out of 100: the labels have typing errors


def alike(ours: object, theirs: str) -> bool:
    said = f"{ours:g}" if isinstance(ours, float) else str(ours)
    keys = (spelling_key(each).removeprefix("the ").replace(" ", "") for each in (said, theirs))
    return fuzz.ratio(*keys) >= SAME_SPELLING


def faults(request: Request | None, turn: dict) -> set[str]:
    """The slots that are read wrongly."""
    state = {
        slot: value
        for slots in turn["state"].values()
        for slot, value in slots.items()
        if slot in SCORED and value not in NOT_DEMANDED
    }
    if "name" in state:
        names = [e.name for t in (request.targets if request else ()) for e in t.entities[:1]]
        named = any(alike(n, state["name"]) or state["name"] in n.lower() for n in names)
        return set() if named else {"name"}
    if request and request.targets:  # "the address of a museum" holds a search
        request = request.targets[0].lookup
    if not request or request.kind != "venue":
        return {"domain"}
    categories, read = request.filters.categories, {}
    for feature in request.filters.features:
        read.setdefault(SLOTS.get(feature.attribute, feature.attribute), []).extend(feature.values)
    unlabelled = UNTYPED if "type" in state else (*UNTYPED, "hotel")
    if types := [TYPES.get(each, each) for each in categories if each not in unlabelled]:
        read.setdefault("type", types)
    wrong = {
        slot
        for slot in {*state, *read}
        if not any(alike(each, state.get(slot, "")) for each in read.get(slot, ()))
    }
    domain = next((DOMAINS[c] for c in with_broader(categories) if c in DOMAINS), "attraction")
    return wrong if domain in turn["domains"] else wrong | {"domain"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="score the third used in tuning")
    parser.add_argument("--show", action="store_true", help="print each miss")
    arguments = parser.parse_args()
    paths = Paths.resolve()
    guide = Guide(paths, load_settings(paths), open_knowledge(paths))
    situation = guide.situation(None, clock_trusted=True)
    lines = (arguments.folder / "turns.jsonl").read_text(encoding="utf-8").splitlines()
    turns = [
        turn
        for turn in map(json.loads, lines)
        if turn["turn"] == 0
        and (zlib.crc32(turn["dialogue"].encode()) % 3 == 0) == arguments.tuning
    ]
    right, missed = 0, Counter()
    for turn in turns:
        reply, context = guide.turn(turn["question"], Context(), situation)
        wrong = faults(context.request, turn)
        right += not wrong
        missed.update(wrong)
        if wrong and arguments.show:
            print(f"{turn['question']} {turn['state']}\n    {sorted(wrong)} {reply.answer}")
    print(f"{right} of {len(turns)} right ({right / len(turns):.1%}); wrong: {dict(missed)}")


if __name__ == "__main__":
    main()
