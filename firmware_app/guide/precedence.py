"""Whether what the stored facts gave is the answer, or the prose should be asked."""

from dataclasses import replace
from enum import Enum, auto

from firmware_app.language.prose_words import table, word_set
from firmware_app.language.text import words
from firmware_app.messages import Act, Context, Entity, Request
from firmware_app.messages.findings import (
    Check,
    Findings,
    Gap,
    Missing,
    Opening,
    Options,
    Places,
    Profile,
    Route,
)
from firmware_app.messages.prose import Expected, Query
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.prose_queries import about, as_a_topic, read_query
from firmware_app.understanding.words.utterance import Sort

_SURE_OF_THE_REQUEST = 0.7
_NOT_FOR_PROSE = (Missing.CLOCK, Missing.FURTHER_MATCH)


class Standing(Enum):
    """How firm the stored answer is against one from prose."""

    YIELDS = auto()  # to any answer from prose, and stands if there is none
    HOLDS_ITS_GROUND = auto()  # the map's, which yields only to a clear one
    SUSPECT = auto()  # it passed over words, and falls if a leaflet has them
    UNFIT = auto()  # it is of the wrong type for the question


def contest(
    text: str, parse: Parse, request: Request, findings: Findings, context: Context
) -> tuple[Query, Standing] | None:
    """What to put to the prose. None if the stored answer stands as it is."""
    gaps = [each for each in findings.items if isinstance(each, Gap | Options)]
    settled = any(isinstance(each, Gap) and each.missing in _NOT_FOR_PROSE for each in gaps)
    if settled or request.act is Act.EMERGENCY:
        return None
    query, profiled = read_query(text, parse, context), profile_of(findings)
    asks = query is not None and query.expected is not Expected.SUMMARY
    if query and request.targets and query.question.lower() in table("broad_topics"):
        return query, Standing.UNFIT  # "History" is a topic, whatever statue has it in its name
    if profiled and not (parse.unexplained or asks):
        return query if query and query.subjects else about(profiled), Standing.YIELDS
    if not query:
        return None
    if any(isinstance(each, Options) for each in gaps) and not _standing(query, parse, findings):
        return None  # which museum it is must be asked, though a leaflet tells of one
    if any(isinstance(each, Gap) and each.missing is Missing.MATCH for each in gaps):
        return as_a_topic(query), Standing.YIELDS  # the map has none, but a guide may
    if (profiled and not asks) or (gaps and len(gaps) == len(findings.items)):
        return query, Standing.YIELDS
    if not asks:
        return None
    if _is_of_the_wrong_type(query, parse, request, findings):
        return query, Standing.UNFIT
    passed_over = tuple(parse.focus.tokens[at].word for at in parse.unexplained)
    standing = _standing(query, parse, findings)
    contests = standing is not Standing.SUSPECT and not profiled
    return standing and (replace(query, contests=contests, passed_over=passed_over), standing)


def profile_of(findings: Findings) -> Entity | None:
    """The thing whose profile is the whole answer, which a leaflet may tell better."""
    match findings.items:
        case [Profile(subject=subject, locating=False)] if subject.name:
            return subject
    return None


def _is_of_the_wrong_type(query: Query, parse: Parse, request: Request, findings: Findings) -> bool:
    said = words(query.question)
    match findings.items:
        case [Check()]:  # "Which city was the capital before?" is no yes or no
            return said[0] in word_set("question_words") and said[1:2] != ["about"]
        case [Opening()]:  # nor is "When did it open?" about today
            is_past = not word_set("past").isdisjoint(said)
            return is_past and query.expected is Expected.TIME and not request.filters.when
        case [Places()] if said[0] in word_set("copulas"):  # "Are dogs allowed on the tram?"
            passed_over = parse.unexplained or request.unchecked
            return bool(passed_over) and word_set("seeking").isdisjoint(said[1:3])
        case [Route()] if query.expected is Expected.SENTENCE:  # "Can I camp?" is not Base Camp
            guesses = (each for each in parse.focus.mentions(Sort.NAME) if each.doubtful)
            return any(not link.exact for each in guesses for link in each.links[:1])
    return False


def _standing(query: Query, parse: Parse, findings: Findings) -> Standing | None:
    unlinked = any(not each.entities for each in query.subjects)
    unexplained = len(parse.unexplained)
    if any(isinstance(each, Places) for each in findings.items):
        if unlinked or unexplained > 2:
            return Standing.SUSPECT
        # "Can we swim at the fortress?" may be for the fortress's leaflet.
        at_a_place = query.subjects and not parse.focus.says("near", "nearest", "nearby")
        return Standing.HOLDS_ITS_GROUND if unexplained or at_a_place else None
    if unexplained > 1:
        return Standing.SUSPECT
    unsure = unexplained or unlinked or parse.probability < _SURE_OF_THE_REQUEST
    return Standing.YIELDS if unsure or profile_of(findings) else None
