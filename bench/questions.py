"""Typed questions from outside the project: how many are answered rightly, and how fast.

python bench/questions.py WEBQUESTIONS.jsonl OUT_OF_SCOPE.jsonl [--show]
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles

from firmware_app.guide.guide import Guide
from firmware_app.language.text import spelling_key
from firmware_app.messages import Context, Reply, ReplyKind
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

# The data set labels each question with a Freebase relation, guessed from its answers.
RELATIONS = {
    "/location/country/capital": "capital",
    "/location/country/currency_used": "currency",
    "/location/country/languages_spoken": "language",
    "/location/country/official_language": "language",
    "/location/location/adjoin_s": "border",
    "/location/location/containedby": "location",
}


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def matches(reply: Reply, answers: list[str]) -> bool:
    """One of the answers is in the reply, less Freebase's habit of "French Language"."""
    shown = f" {spelling_key(f'{reply.answer} {reply.detail}')} "
    keys = (spelling_key(answer).removesuffix(" language") for answer in answers)
    keys = (key.removesuffix(" of america") for key in keys)
    return reply.kind is ReplyKind.ANSWER and any(f" {key} " in shown for key in keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("webquestions", type=Path)
    parser.add_argument("out_of_scope", type=Path)
    parser.add_argument("--show", action="store_true", help="print each miss")
    arguments = parser.parse_args()
    paths = Paths.resolve()
    guide = Guide(paths, Settings(), open_knowledge(paths))
    situation = guide.situation(None, clock_trusted=True)
    times_ms = []

    def ask(question: str) -> Reply:
        started = time.process_time()
        reply, _ = guide.turn(question, Context(), situation)
        times_ms.append(1000 * (time.process_time() - started))
        return reply

    asked, right = Counter(), Counter()
    for row in rows(arguments.webquestions):
        reply = ask(row["question"])
        if topic := RELATIONS.get(next(iter(row["relation"]), "")):
            asked.update((topic, "all"))
            if matches(reply, row["answers"]):
                right.update((topic, "all"))
            elif arguments.show:
                print(f"{row['question']} {row['answers'][:3]} -> {reply.answer}. {reply.detail}")
    for topic, count in sorted(asked.items()):
        print(f"{topic}: {right[topic]} of {count} match ({right[topic] / count:.1%})")

    unrelated = [ask(row["question"]) for row in rows(arguments.out_of_scope)]
    answered = [reply for reply in unrelated if reply.kind is ReplyKind.ANSWER]
    print(f"out of scope: {len(answered)} of {len(unrelated)} answered")
    for reply in answered if arguments.show else ():
        print(f"{reply.heard} -> {reply.answer}")
    cuts = quantiles(times_ms, n=100)
    print(f"CPU ms a question, of {len(times_ms)}: median {cuts[49]:.1f}, p99 {cuts[98]:.1f}")


if __name__ == "__main__":
    main()
