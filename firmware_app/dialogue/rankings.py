"""Puts rankings and comparisons into words."""

from firmware_app.dialogue.lists import things_sought
from firmware_app.dialogue.statements import label, shown
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages.findings import Ranking, Statement


def tell_ranking(ranking: Ranking, scene: Scene) -> Telling:
    statements = ranking.statements
    subjects = tuple(each.subject for each in statements)
    values = (float(v) for each in statements for v in each.values if isinstance(v, int | float))
    if ranking.comparison:
        headline, detail = scene.name(subjects[0]), _comparison(ranking, scene)
        subjects = subjects[:1]
    else:
        headline, detail = _extremes(ranking, scene)
    if ranking.holds is not None:
        headline = scene.yes_or_no(ranking.holds)
    return Telling(headline, detail, tuple(values), subjects, verdict=ranking.holds)


def _comparison(ranking: Ranking, scene: Scene) -> str:
    words, (first, *others) = scene.words, ranking.statements
    form, degree = ("wins_of_many", "superlative") if others[1:] else ("wins", "comparative")
    subject, adjective = scene.the(first.subject), _adjective(scene, first, degree)
    measure, entries = label(scene, first.attribute), _entries(ranking, scene)
    return sentences(
        words.say(f"rankings.{form}", subject=subject, **{degree: adjective}),
        words.say("rankings.figures", label=measure, entries=entries),
    )


def _extremes(ranking: Ranking, scene: Scene) -> tuple[str, str]:
    """The headline and the detail."""
    words, request, (first, *others) = scene.words, scene.request, ranking.statements
    superlative = _adjective(scene, first, "superlative")
    if request.skip and not others:
        superlative = f"{words.terms.word('ordinal', str(request.skip + 1))} {superlative}"
    parts = {
        "superlative": superlative,
        "things": things_sought(scene, ranking.within, plural=bool(others)),
        "known": "" if ranking.complete else words.say("rankings.known"),
    }
    note = "" if ranking.within else words.table("ranking_notes").get(request.kind or "", "")
    if others:
        return words.say("rankings.heading", **parts), sentences(_entries(ranking, scene), note)
    claim = words.say("rankings.one", subject=scene.the(first.subject), **parts)
    measure, value = label(scene, first.attribute), shown(scene, first)
    figure = words.say("rankings.figure", label=measure, value=value)
    return scene.name(first.subject), sentences(claim, figure, note)


def _entries(ranking: Ranking, scene: Scene) -> str:
    return "; ".join(
        scene.words.say("rankings.entry", name=scene.name(each.subject), value=shown(scene, each))
        for each in ranking.statements
    )


def _adjective(scene: Scene, statement: Statement, degree: str) -> str:
    table = scene.words.table(f"{degree}s")
    most, least = table.get(statement.attribute, table["otherwise"])
    return str(least if scene.request.ascending else most).format(
        label=label(scene, statement.attribute)
    )
