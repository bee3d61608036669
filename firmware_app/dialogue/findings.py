"""Puts any finding into words, and several into one reply."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_app.dialogue.checks import tell_check
from firmware_app.dialogue.events import tell_programme
from firmware_app.dialogue.excerpts import tell_excerpts
from firmware_app.dialogue.lists import tell_roster, tell_tally
from firmware_app.dialogue.openings import tell_opening
from firmware_app.dialogue.places import sought, tell_options, tell_places
from firmware_app.dialogue.profiles import tell_profile
from firmware_app.dialogue.quotations import tell_caveats, tell_quotation
from firmware_app.dialogue.rankings import tell_ranking
from firmware_app.dialogue.routes import tell_route
from firmware_app.dialogue.statements import label, tell_statement
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.whereabouts import tell_whereabouts
from firmware_app.dialogue.wording import sentences
from firmware_app.messages import ReplyKind
from firmware_app.messages import findings as found
from firmware_app.messages.prose import Excerpts

_JOINED_LENGTH = 80  # characters, of several headlines as one


def tell_all(scene: Scene) -> Telling:
    items = scene.findings.items
    tellings = [tell(item, scene) for item in items]
    if question := next((each for each in tellings if each.kind is ReplyKind.CLARIFY), None):
        return question
    answers = [each for each in tellings if each.kind is ReplyKind.ANSWER]
    return Telling(
        headline=_headline(scene, answers) if answers else tellings[0].headline,
        detail=sentences(*dict.fromkeys(each.detail for each in tellings), tell_caveats(scene)),
        values=tuple(value for each in answers for value in each.values),
        results=tuple(dict.fromkeys(result for each in answers for result in each.results)),
        kind=ReplyKind.ANSWER if answers else ReplyKind.UNKNOWN,
        choices=tuple(choice for each in answers for choice in each.choices),
        evidence=tuple(evidence for each in answers for evidence in each.evidence),
    )


def tell(finding: found.Finding, scene: Scene) -> Telling:
    match finding:
        case found.Statement():
            return tell_statement(finding, scene)
        case found.Check():
            return tell_check(finding, scene)
        case found.Profile():
            return tell_profile(finding, scene)
        case found.Route():
            return tell_route(finding, scene)
        case found.Opening():
            return tell_opening(finding, scene)
        case found.Places():
            return tell_places(finding, scene)
        case found.Roster():
            return tell_roster(finding, scene)
        case found.Tally():
            return tell_tally(finding, scene)
        case found.Ranking():
            return tell_ranking(finding, scene)
        case found.Programme():
            return tell_programme(finding, scene)
        case found.Whereabouts():
            return tell_whereabouts(finding, scene)
        case found.Options():
            return tell_options(finding, scene)
        case found.Quotation():
            return tell_quotation(finding, scene)
        case Excerpts():
            return tell_excerpts(finding, scene)
        case found.Gap():
            return _tell_gap(finding, scene)


def _headline(scene: Scene, answers: Sequence[Telling]) -> str:
    subjects, items = scene.findings.subjects, scene.findings.items
    if len(subjects) < 2:
        joined = "; ".join(dict.fromkeys(each.headline for each in answers))
        return joined if len(joined) <= _JOINED_LENGTH and subjects else answers[0].headline
    verdicts = {each.verdict for each in answers}
    if len(answers) == len(items) and verdicts in ({True}, {False}):
        return scene.yes_or_no(True in verdicts)
    if len(answers) == len(items) == len(subjects):
        joined = "; ".join(
            f"{scene.name(s)}: {a.headline}" for s, a in zip(subjects, answers, strict=True)
        )
        if len(joined) <= _JOINED_LENGTH:
            return joined
    return answers[0].headline if len(items) == 1 else scene.words.listed(map(scene.name, subjects))


def _tell_gap(gap: found.Gap, scene: Scene) -> Telling:
    words = scene.words
    parts = {
        "said": gap.said,
        "subject": scene.the(gap.subject) if gap.subject else "",
        "label": label(scene, gap.attribute),
        "things": sought(gap.search, scene, plural=True) if gap.search else "",
    }
    headline, detail = (text.format(**parts) for text in words.table("gaps")[gap.missing])
    instead = tell(gap.instead, scene).detail if gap.instead else ""
    telling = Telling(headline, sentences(detail, instead), kind=ReplyKind.UNKNOWN)
    return (
        replace(telling, kind=ReplyKind.CLARIFY) if gap.missing is found.Missing.TARGET else telling
    )
