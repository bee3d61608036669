"""How well questions are answered from articles: forced, by default, and with the article removed.

python -m bench.prose.measure FOLDER [--articles STEM...] [--runs RUN...] [--show]
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from bench.prose.library import RIGHT, f1, guide_for, home_with, mark, query_of, questions_in
from firmware_app.answering.prose.scope import Scope
from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, Reply, ReplyKind

RUNS = ("forced", "default", "removed", "unread")


def replies(guide: Guide, questions: list[dict]) -> Iterator[tuple[dict, Reply, float]]:
    situation = guide.situation(None, clock_trusted=True)
    for each in questions:
        started = time.process_time()
        reply, _ = guide.turn(each["question"], Context(), situation)
        yield each, reply, 1000 * (time.process_time() - started)


def forced(guide: Guide, questions: list[dict], show: bool) -> str:
    """Each goes straight to the prose, which may not abstain."""
    situation, scores = guide.situation(None, clock_trusted=True), []
    for each in (q for q in questions if q["answers"] and not q.get("yes_no")):
        text = each["question"]
        query = query_of(guide, text)
        found = query and guide.prose.find(query, 0, Scope(guide.knowledge, situation))
        given = found.items[0].excerpts[0].answer if found and found.items[0].excerpts else ""
        scores.append(f1(given, each["answers"]))
        if show and scores[-1] < RIGHT:
            print(f"  {text} -> {given!r}, not {each['answers']}")
    return f"F1 {100 * mean(scores):.1f} on {len(scores)}"


def by_default(guide: Guide, questions: list[dict], show: bool) -> str:
    turns = list(replies(guide, questions))
    answerable = [turn for turn in turns if turn[0]["answers"]]
    given = [(each, reply) for each, reply, _ in turns if reply.kind is ReplyKind.ANSWER]
    right = sum(mark(reply, each) >= RIGHT for each, reply in given)
    for each, reply, _ in turns if show else ():
        if mark(reply, each) < RIGHT and (each["answers"] or reply.kind is ReplyKind.ANSWER):
            origin = "prose" if reply.evidence else reply.kind
            print(f"  {origin}: {each['question']} -> {reply.answer!r}, not {each['answers']}")
    read = [ms for _, reply, ms in turns if reply.evidence]
    report = (
        f"{right / len(answerable):.1%} of {len(answerable)} right, at {right / len(given):.1%}"
        f" precision; median {median(read):.0f} ms of CPU where prose answered"
    )
    if unanswerable := len(turns) - len(answerable):
        rash = sum(bool(reply.evidence) for each, reply in given if not each["answers"])
        report += f"; {rash} of {unanswerable} with no answer were answered from prose"
    return report


def removed(articles: list[Path], questions: list[dict], show: bool) -> str:
    rash = 0
    for title in dict.fromkeys(each["title"] for each in questions):
        with home_with(each for each in articles if each.stem != title) as paths:
            asked = [each for each in questions if each["title"] == title]
            guide = guide_for(paths)
            situation = guide.situation(None, clock_trusted=True)
            for each in asked:
                reply, context = guide.turn(each["question"], Context(), situation)
                if reply.kind is ReplyKind.ANSWER and context.request and context.request.query:
                    rash += 1
                    if show:
                        print(f"  {each['question']} -> {reply.answer}: {reply.detail[:100]}")
    return f"{rash / len(questions):.1%} of {len(questions)} answered from prose"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", nargs="+", help="ask only about these; all are loaded")
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=RUNS)
    parser.add_argument("--show", action="store_true", help="print the misses")
    options = parser.parse_args()
    articles, show = sorted(options.folder.glob("*.md")), options.show
    titles = options.articles or [each.stem for each in articles]
    questions = [each for each in questions_in(options.folder) if each["title"] in titles]
    with home_with(articles) as paths:
        runs = {
            "forced": lambda: forced(guide_for(paths, confidence=0), questions, show),
            "default": lambda: by_default(guide_for(paths), questions, show),
            "removed": lambda: removed(articles, questions, show),
            "unread": lambda: by_default(guide_for(paths, reader=False), questions, show),
        }
        for run in options.runs:
            print(f"{run}: {runs[run]()}")


if __name__ == "__main__":
    main()
