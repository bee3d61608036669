"""Puts lists and counts into words."""

from firmware_app.dialogue.places import sought, unchecked
from firmware_app.dialogue.statements import tell_statement
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages import Entity
from firmware_app.messages.findings import Roster, Tally

_HEADLINE_NAMES = 3
_NAMED_IN_A_COUNT = 3


def tell_roster(roster: Roster, scene: Scene) -> Telling:
    words, things = scene.words, things_sought(scene, roster.within, plural=roster.total > 1)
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
    things = things_sought(scene, roster.within, plural=roster.total != 1)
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


def things_sought(scene: Scene, within: Entity | None, *, plural: bool) -> str:
    things = sought(scene.request, scene, plural=plural)
    return (
        scene.words.say("rosters.within", things=things, place=scene.the(within))
        if within
        else things
    )
