"""When a question is over, with no button to say so."""

import tomllib
from functools import cache

from firmware_app.language.text import words
from firmware_app.messages import Reply, ReplyKind
from firmware_app.settings.paths import ENGLISH_DIR

FINISHED_S = 0.45  # of silence, as are the others
UNFINISHED_S = 1.6
UNHEARD_S = 2.5  # a cough, or a scrap of the wake phrase, may come before the question
SILENT_S = 5.0  # after this, nobody is there


def silence_needed_s(reply: Reply | None) -> float:
    """`reply` answers what has been said so far, and is None while it is being worked out."""
    if reply is None:
        return UNFINISHED_S
    if reply.kind is ReplyKind.UNHEARD:
        return UNHEARD_S
    return FINISHED_S if is_whole_question(reply) else UNFINISHED_S


def is_whole_question(reply: Reply) -> bool:
    """Greetings, and words that lead to no answer, are often only the start of one."""
    trails_off = reply.heard.endswith(("...", ",", "-")) or _ends_in_the_air(words(reply.heard))
    return (reply.kind is ReplyKind.ANSWER or bool(reply.choices)) and not trails_off


def _ends_in_the_air(said: list[str]) -> bool:
    return not _unfinished_words().isdisjoint(said[-1:])


@cache
def _unfinished_words() -> frozenset[str]:
    with (ENGLISH_DIR / "listening.toml").open("rb") as file:
        return frozenset(tomllib.load(file)["unfinished"].split())
