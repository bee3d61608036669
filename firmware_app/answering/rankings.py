"""Lists, counts, ranks and compares the things of the world."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_app.answering.facts import stated
from firmware_app.answering.inquiry import Inquiry
from firmware_app.knowledge.attributes import attributes
from firmware_app.language.text import has_phrase
from firmware_app.messages import Entity, Feature, Operation, Request
from firmware_app.messages.findings import Finding, Gap, Missing, Ranking, Roster, Statement, Tally

# What makes a thing count as one of its kind, when visitors list or rank them.
_PROPER = {
    "country": Feature("sovereign", ("yes",)),
    "continent": Feature("true_continent", ("yes",)),
    "desert": Feature("feature", ("desert",)),
}
_PAGE = 30
_SPARE_ROWS = 20  # for those with none: a landlocked country has no shortest coast


def roster(inquiry: Inquiry, request: Request, within: Entity | None) -> Finding:
    complete, end = _is_complete(request), _end_of_page(request)
    if request.operation is Operation.COUNT and not complete:
        return Gap(Missing.RANKING, subject=within, search=request)
    if request.kind == "city":  # too many to read them all
        ranked = _ranked(inquiry, request, "population", _conditions(request, within), end + 1)
        found = [each.subject for each in ranked]
    else:
        found = _members(inquiry, request, within)
    if not found[request.skip :]:
        return Gap(
            Missing.FURTHER_MATCH if found else Missing.MATCH, subject=within, search=request
        )
    _cite_grounds(inquiry, found, request.filters.features)
    for feature in request.filters.features:  # so that the reply can name the currency
        inquiry.value(feature.attribute, feature.values[0])
    if request.operation is Operation.COUNT:
        return Tally(Roster(tuple(found), len(found), within))
    return Roster(tuple(found[request.skip : end]), len(found), within, complete)


def _cite_grounds(inquiry: Inquiry, found: Sequence[Entity], features: Sequence[Feature]) -> None:
    """A list rests on the facts that put things on it."""
    for feature in features:
        for entity in found:
            for fact in inquiry.knowledge.facts(entity.id, feature.attribute):
                if fact.value in feature.values:
                    inquiry.cite(fact.source, fact.date)
    if not features:
        inquiry.cite(found[0].source)


def _members(inquiry: Inquiry, request: Request, within: Entity | None) -> list[Entity]:
    """Best known first."""
    assert request.kind
    pool, conditions = inquiry.knowledge.of_kind(request.kind), _conditions(request, within)
    found = [each for each in pool if inquiry.has(each, conditions)]
    if not found and request.kind == "country":  # only territories use it
        return [each for each in pool if inquiry.has(each, conditions[:-1])]
    if not found and within and request.kind in ("river", "lake", "sea"):  # the data has no banks
        described = (
            (each, str(text)) for each in pool for text in inquiry.stored(each, "description")
        )
        return [each for each, text in described if has_phrase(text, within.name)]
    return found


def extreme(
    inquiry: Inquiry, request: Request, within: Entity | None, claimed: Entity | None
) -> Finding:
    assert request.kind
    attribute = _measure(request.attributes[0], request.kind, request)
    unrankable = Gap(Missing.RANKING, subject=within, search=request)
    # The tables hold the greatest of each kind, so their least is nothing special.
    if not attribute or (request.ascending and not _is_complete(request)):
        return unrankable
    end = _end_of_page(request)
    statements = _ranked(inquiry, request, attribute, _conditions(request, within), end)
    if (
        within
        and attribute == "elevation"
        and request.kind == "peak"
        and not request.filters.features
    ):
        summit = stated(inquiry, within, "highest_point")
        if summit and summit.figure:
            lower = [each for each in statements if _number(each) < _number(summit.figure)]
            statements = [summit.figure, *(e for e in lower if e.subject != summit.figure.subject)]
    shown = statements[request.skip : end]
    if not shown:
        return unrankable
    sure = (
        _is_complete(request) or request.kind == "city" or not within or within.kind == "continent"
    )
    sure |= attribute == "elevation" and request.kind == "peak" and end == 1
    sure &= request.kind != "landmark"
    holds = shown[0].subject == claimed if claimed else None
    return Ranking(tuple(shown), within, holds, complete=sure)


def compare(inquiry: Inquiry, request: Request, things: Sequence[Entity]) -> Finding:
    if len(things) < 2:
        return Gap(Missing.TARGET)
    asked = request.attributes[0]
    for attribute in (asked, *attributes()[asked].alternatives):
        statements = [s for thing in things if (s := _quantity(inquiry, thing, attribute))]
        # A peak's elevation compares with a tower's height, but no area with a population.
        units = {attributes()[each.attribute].unit for each in statements}
        if len(statements) == len(things) and len(units) == 1:
            ordered = sorted(statements, key=_number, reverse=not request.ascending)
            holds = ordered[0].subject == things[0] if request.yes_no else None
            return Ranking(tuple(ordered), holds=holds, comparison=True)
    lacking = next((each for each in things if not _quantity(inquiry, each, asked)), things[-1])
    return Gap(Missing.FACT, subject=lacking, attribute=asked)


def _quantity(inquiry: Inquiry, thing: Entity, attribute: str) -> Statement | None:
    if attribute == "distance":
        route = inquiry.route(thing)
        return Statement(thing, attribute, (route.metres,)) if route else None
    found = stated(inquiry, thing, attribute)
    return _counted(found) if found else None


def _counted(statement: Statement) -> Statement:
    if attributes()[statement.attribute].type == "number":
        return statement
    return replace(statement, values=(float(len(statement.values)),))


def _ranked(
    inquiry: Inquiry, request: Request, attribute: str, features: Sequence[Feature], limit: int
) -> list[Statement]:
    assert request.kind
    if attributes()[attribute].type != "number":  # by how many values: the most neighbours
        pool = (
            each for each in inquiry.knowledge.of_kind(request.kind) if inquiry.has(each, features)
        )
        counts = [
            Statement(e, attribute, (float(len(inquiry.stored(e, attribute))),)) for e in pool
        ]
        return sorted(counts, key=_number, reverse=not request.ascending)[:limit]
    single = [(each.attribute, each.values[0]) for each in features if len(each.values) == 1]
    rows = inquiry.knowledge.ranked(
        request.kind,
        attribute,
        ascending=request.ascending,
        having=single,
        limit=limit + _SPARE_ROWS if len(single) == len(features) else None,
    )
    kept = ((entity, fact) for entity, fact in rows if fact.value and inquiry.has(entity, features))
    return [
        inquiry.stating(entity, attribute, [fact])
        for _, (entity, fact) in zip(range(limit), kept, strict=False)
    ]


def _end_of_page(request: Request) -> int:
    return request.skip + min(request.limit or _PAGE, _PAGE)


def _measure(asked: str, kind: str, request: Request) -> str | None:
    """What "largest" or "highest" is measured by, for this kind of thing."""
    options = (asked, *attributes()[asked].alternatives)
    if kind == "landmark":  # famous ones are listed, so only those famous for it can be ranked
        measure = {"elevation": "height", "length": "length"}.get(asked)
        return measure if request.filters.features else None
    if kind == "peak" and asked == "size":
        return "elevation"
    return next(
        (name for name in options if name != "size" and kind in attributes()[name].of), None
    )


def _conditions(request: Request, within: Entity | None) -> list[Feature]:
    """The most selective first, and last what makes a thing a proper one of its kind."""
    inside = [Feature("within", (within.id,))] if within else []
    proper = [_PROPER[request.kind]] if request.kind in _PROPER else []
    return [*request.filters.features, *inside, *proper]


def _is_complete(request: Request) -> bool:
    oceans = Feature("feature", ("ocean",)) in request.filters.features
    regions = request.kind == "region" and request.filters.within is not None
    return request.kind in ("country", "continent") or oceans or regions


def _number(statement: Statement) -> float:
    value = statement.values[0]
    assert isinstance(value, int | float)
    return value
