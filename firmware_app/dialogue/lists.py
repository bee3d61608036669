"""Puts lists, counts and rankings into words."""

from firmware_app.dialogue.places import sought, unchecked
from firmware_app.dialogue.statements import label, shown, tell_statement
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages import Entity
from firmware_app.messages.findings import Ranking, Roster, Statement, Tally

_HEADLINE_NAMES = 3
_NAMED_IN_A_COUNT = 3


def tell_roster(roster: Roster, scene: Scene) -> Telling:
    words, things = scene.words, _things(scene, roster.within, plural=roster.total > 1)
    names = words.listed(scene.name(each) for each in roster.entities)
    seen = scene.request.skip + len(roster.entities)
    partial = seen < roster.total or not roster.complete or scene.request.skip
    detail = words.say("rosters.some" if partial else "rosters.all", things=things, names=names)
    total = words.say("rosters.total", total=roster.total) if partial and roster.complete else ""
    more = words.say("places.more") if seen < roster.total else ""
    headline = names if len(roster.entities) <= _HEADLINE_NAMES else things
    return Telling(
        headline, sentences(detail, total, more), (roster.total,) * roster.complete, roster.entities
    )


def tell_tally(tally: Tally, scene: Scene) -> Telling:
    words, roster = scene.words, tally.roster
    count = words.number(roster.total)
    if tally.statement:
        return Telling(
            count, tell_statement(tally.statement, scene).detail, (roster.total,), roster.entities
        )
    things = _things(scene, roster.within, plural=roster.total != 1)
    if scene.request.targets:
        things = words.say("rosters.called", name=scene.request.targets[0].said)
    detail = words.say(
        "rosters.count" if roster.complete else "rosters.count_known", count=count, things=things
    )
    named = list(dict.fromkeys(each.name for each in roster.entities if each.name))[
        :_NAMED_IN_A_COUNT
    ]
    examples = words.say("rosters.examples", names=words.listed(named)) if named else ""
    return Telling(
        words.say("rosters.headline", count=count, things=things),
        sentences(detail, examples, unchecked(scene)),
        (roster.total,),
        roster.entities[:_NAMED_IN_A_COUNT],
    )


def tell_ranking(ranking: Ranking, scene: Scene) -> Telling:
    words, request, statements = scene.words, scene.request, ranking.statements
    first = statements[0]
    subjects = tuple(each.subject for each in statements)
    values = tuple(
        float(v) for each in statements for v in each.values if isinstance(v, int | float)
    )
    entries = "; ".join(
        words.say("rankings.entry", name=scene.name(each.subject), value=shown(scene, each))
        for each in statements
    )
    headline = scene.name(first.subject)
    if ranking.comparison:
        lead = words.say(
            "rankings.wins",
            subject=scene.the(first.subject),
            comparative=_adjective(scene, first, "comparative"),
        )
        detail = sentences(
            lead,
            words.say("rankings.figures", label=label(scene, first.attribute), entries=entries),
        )
        subjects = subjects[:1]
    else:
        superlative = _adjective(scene, first, "superlative")
        if request.skip and len(statements) == 1:
            superlative = f"{words.terms.word('ordinal', str(request.skip + 1))} {superlative}"
        things = _things(scene, ranking.within, plural=len(statements) > 1)
        parts = {
            "superlative": superlative,
            "things": things,
            "known": "" if ranking.complete else words.say("rankings.known"),
        }
        if len(statements) == 1:
            figure = words.say(
                "rankings.figure", label=label(scene, first.attribute), value=shown(scene, first)
            )
            detail = sentences(
                words.say("rankings.one", subject=scene.the(first.subject), **parts), figure
            )
        else:
            headline, detail = words.say("rankings.heading", **parts), sentences(entries)
        if not ranking.within:
            detail = sentences(detail, words.table("ranking_notes").get(request.kind or "", ""))
    if ranking.holds is not None:
        headline = scene.yes_or_no(ranking.holds)
    return Telling(headline, detail, values, subjects, verdict=ranking.holds)


def _adjective(scene: Scene, statement: Statement, degree: str) -> str:
    table = scene.words.table(f"{degree}s")
    most, least = table.get(statement.attribute, table["otherwise"])
    return str(least if scene.request.ascending else most).format(
        label=label(scene, statement.attribute)
    )


def _things(scene: Scene, within: Entity | None, *, plural: bool) -> str:
    things = sought(scene.request, scene, plural=plural)
    return (
        scene.words.say("rosters.within", things=things, place=scene.the(within))
        if within
        else things
    )
