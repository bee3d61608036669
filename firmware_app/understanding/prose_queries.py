"""Reads a question as a search of the prose: what type of answer, which words, about what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from firmware_app.language.prose_words import table, word_set
from firmware_app.language.sentences import WORD, names_in
from firmware_app.language.text import has_phrase, spelling_key, words
from firmware_app.messages import Context, Entity
from firmware_app.messages.prose import Expected, Query, Subject
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.words.utterance import Sort, Utterance

_CLAUSE = re.compile(r"(?<=[,;?!])\s+|(?<=\w{3}\.)\s+")
_POSSESSIVE = re.compile(r"['\u2019]s\b")
_LONGEST_TOPIC, _LONGEST_OPENING = 4, 6  # words
_NOUN_WITHIN = 3  # words of "what": "what Polish king"
_MOST_TERMS = 14
_LEANS_ON_A_PRONOUN = 2  # terms: "who built it?" says too little by itself


def read_query(text: str, parse: Parse, context: Context) -> Query | None:
    """None if it neither asks anything nor names a topic."""
    utterance = parse.focus.whole
    if parse.intent.follows == "amend" and (again := _again(text, utterance, context)):
        return again
    question = _without_opening(_asking_clauses(text), table("courtesies"))
    told = [each for each in _subjects(text, utterance) if not _names(question, each)]
    last = told[-1] if told else _last_subject(context)
    subjects = [each for each in _subjects(question, utterance) if _names(question, each)]
    if not subjects or told:
        question, meant = _with_pronoun_filled(question, last, _last_person(context))
        subjects += filter(None, [meant])
    expected = _expected(words(question))
    if parse.intent.follows != "more" and (topic := _topic(question, expected, subjects)):
        question, expected = topic, Expected.SUMMARY
    terms = _terms(question)
    dangling = not subjects and len(terms) <= _LEANS_ON_A_PRONOUN and _has_pronoun(question)
    if not terms or not expected or dangling:
        return None
    if expected is not Expected.SUMMARY:
        question = f"{question[0].upper()}{question[1:].rstrip('.?!, ')}?"
    return Query(question, expected, terms, tuple(subjects), None if subjects else last)


def about(entity: Entity) -> Query:
    return Query(
        entity.name, Expected.SUMMARY, _terms(entity.name), (Subject(entity.name, (entity,)),)
    )


def as_a_topic(query: Query) -> Query:
    """ "What should I see?" is "see", which heads a section of many a guide."""
    if query.terms[1:]:
        return query
    return replace(query, question=query.terms[0], expected=Expected.SUMMARY, heading_only=True)


def continued(query: Query, text: str) -> Query:
    """The last query, after some way of saying "more"."""
    return replace(
        query, reading_on=query.reading_on or any(has_phrase(text, p) for p in table("reading_on"))
    )


def _again(text: str, utterance: Utterance, context: Context) -> Query | None:
    """ "And Spain?" is the last question, of another place."""
    last = context.request.query if context.request else None
    named = list(_subjects(text, utterance))
    if not last or len(last.subjects) != 1 or len(named) != 1:
        return None
    (old,), (new,) = last.subjects, named
    if not word_set("stop").union(words(new.said)).issuperset(words(text)):
        return None
    question = re.sub(re.escape(old.said), lambda _: new.said, last.question, flags=re.IGNORECASE)
    return Query(question, last.expected, _terms(question), (new,))


def _names(question: str, subject: Subject) -> bool:
    return any(has_phrase(each, subject.said) for each in (question, _POSSESSIVE.sub("", question)))


def _terms(question: str) -> tuple[str, ...]:
    said = words(_POSSESSIVE.sub("", question))
    return tuple(dict.fromkeys(word for word in said if word not in word_set("stop")))[:_MOST_TERMS]


def _asking_clauses(text: str) -> str:
    """Less the visitor's own story: "We came by train, who built the station?"."""
    clauses = [each for each in _CLAUSE.split(text.strip()) if words(each)]
    asking = [each for each in clauses if not _is_a_story(each)]
    return " ".join(asking or clauses[-1:])


def _is_a_story(clause: str) -> bool:
    asked = words(_without_opening(clause, table("courtesies")))
    return not asked or (
        asked[0] in word_set("story") and word_set("question_words").isdisjoint(asked[:1])
    )


def _without_opening(text: str, openings: Sequence[str]) -> str:
    for word in reversed([*islice(WORD.finditer(text), _LONGEST_OPENING)]):
        if spelling_key(text[: word.end()]) in openings:
            return _without_opening(text[word.end() :].lstrip(",.!: "), openings)
    return text


def _subjects(text: str, utterance: Utterance) -> Iterator[Subject]:
    """The places that are linked, and then each other run of capitals."""
    shouted = not any(word[0].islower() for word in WORD.findall(text))  # or in title case
    capitalised = [] if shouted and len(words(text)) > _LONGEST_TOPIC else names_in(text)
    linked = [
        Subject(said, tuple(link.entity for link in name.links if link.exact))
        for name in utterance.mentions(Sort.NAME)
        if name.links and not name.doubtful and (said := utterance.text(name).removesuffix("'s"))
        if not (capitalised and said.islower())  # whoever gives some names capitals gives all
    ]
    others = [utterance.text(each) for each in utterance.mentions(Sort.ADJECTIVE, Sort.WHEN)]
    runs = [
        run
        for run in capitalised
        if not run.isupper()  # prose may well spell it out
        and not any(has_phrase(said, run) for said in (*others, *(each.said for each in linked)))
    ]
    # "Warsaw University Library" is not the city.
    yield from (each for each in linked if not any(has_phrase(run, each.said) for run in runs))
    yield from map(Subject, runs)


def _last_subject(context: Context) -> Subject | None:
    request = context.request
    if request and (query := request.query):
        if query.expected is Expected.SUMMARY and not query.subjects:
            return Subject(query.question)
        if spoken_of := next(iter(query.subjects), query.implied):
            return spoken_of
    for things in (context.subjects, context.results):
        if len(things) == 1 and things[0].name:
            return Subject(things[0].name, things)
    return None


def _last_person(context: Context) -> Subject | None:
    query = context.request.query if context.request else None
    if query and query.expected is Expected.PERSON and context.reply and context.reply.marked:
        return Subject(context.reply.marked)
    return _last_subject(context) if query else None


def _has_pronoun(question: str) -> bool:
    pronouns = table("pronouns")
    meaningful = (each for role in table("replacements") for each in pronouns[role])
    return any(has_phrase(question, each) for each in meaningful) and not any(
        has_phrase(question, each) for each in pronouns["empty"]
    )


def _with_pronoun_filled(
    question: str, place: Subject | None, person: Subject | None
) -> tuple[str, Subject | None]:
    pronouns = table("pronouns")
    for role, form in table("replacements").items() if _has_pronoun(question) else ():
        meant = person if role.startswith("person") else place
        found = re.search(rf"\b(?:{'|'.join(pronouns[role])})\b(?!')", question, re.IGNORECASE)
        if found and meant:
            filled = form.format(name=meant.said)
            return f"{question[: found.start()]}{filled}{question[found.end() :]}", meant
    return question, None


def _expected(said: Sequence[str]) -> Expected | None:
    """By the first question word, unless that opens an aside: "When it burned, who was king?"."""
    places = [at for at, word in enumerate(said) if word in word_set("question_words")]
    places = [at for at in places if said[at] != "name" or at == 0]
    if said and said[0] in word_set("polar") and not any(said[at] == "what" for at in places):
        return Expected.SENTENCE
    if not places:
        return None
    leading = places[0] == 0 and said[1:2] and said[1] in word_set("polar")
    at = places[0] if leading else next((p for p in places if said[p] == "what"), places[0])
    rest = " ".join(said[at:]) + " "
    cues = [(cue, kind) for kind, each in table("cues").items() for cue in each]
    if found := [(len(cue), kind) for cue, kind in cues if rest.startswith(f"{cue} ")]:
        return Expected(max(found)[1])
    if said[at] == "how" and said[at + 1 :] and said[at + 1] not in word_set("stop") | {"come"}:
        return Expected.QUANTITY  # how cold, how steep
    noun = next((w for w in said[at + 1 :][:_NOUN_WITHIN] if w not in word_set("stop")), "")
    kinds = (kind for kind in table("nouns") if noun in word_set(f"nouns.{kind}"))
    return Expected(next(kinds, Expected.PHRASE))


def _topic(question: str, expected: Expected | None, subjects: Sequence[Subject]) -> str:
    """What to tell about, if that is all that is asked."""
    question = question.rstrip(".?! ")
    introduced = _without_opening(question, table("introductions"))
    defined = _without_opening(question, table("definitions"))
    named = {word for each in subjects for word in words(each.said)}
    rest = set(words(defined)) - named - set(table("broad_topics")) - {"the", "of"}
    if introduced != question and not _expected(words(introduced)):
        return introduced
    if defined != question and not rest and len(subjects) <= 1:
        return defined
    bare = (set(words(question)) & word_set("stop")) <= word_set("within_a_topic")
    is_a_number = all(word.isdigit() or word in table("numbers") for word in words(question))
    short = len(words(question)) <= _LONGEST_TOPIC
    return question if bare and short and not (expected or is_a_number) else ""
