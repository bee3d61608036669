"""Reads the value that a question puts forward: "is it Sydney?", "who uses the yen?"."""

from dataclasses import replace

from firmware_app.knowledge.attributes import attributes
from firmware_app.messages import Act, Context, Feature, Filters, Operation, Request, Target
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.place_filters import tastes_in
from firmware_app.understanding.requests.world_searches import subkinds_in, world_search
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

_CONTAINERS = ("continent", "country", "region", "city")


def claims_in(focus: Utterance, kind: str | None) -> list[Mention]:
    """The mentions that stand as the attribute's value, and not as its subject."""
    readers = {
        "currency": _currencies,
        "language": _languages,
        "city": _cities,
        "place": _containers,
        "country": _other_countries,
    }
    return readers[kind](focus) if kind else []


def reverse_lookup(parse: Parse, claims: list[Mention], context: Context) -> Request | None:
    """With a value and no subject, the question is which countries have that value."""
    focus, attribute = parse.focus, parse.intent.attribute
    about_a_known_place = focus.says("it", "here", "speaker") and not focus.says("asking")
    if claims and attribute in ("currency", "language") and not about_a_known_place:
        return world_search(focus, context, kind="country", claims=claims)
    if attribute == "country" and (money := focus.whole.mentions(Sort.CURRENCY)):
        return world_search(focus.part(0, 0), context, kind="country", claims=money)
    code = "".join(mark.term.value for mark in focus.whole.marks("number")).lstrip("0")
    on_a_phone = attribute == "calling_code" or focus.whole.says("dialling")
    if code and on_a_phone and attribute in ("calling_code", "country", "location"):
        dialled = Filters(features=(Feature("calling_code", (f"+{code}",)),))
        return Request(operation=Operation.LIST, kind="country", filters=dialled, limit=None)
    return None


def as_a_check(request: Request, claims: list[Mention], parse: Parse) -> Request:
    """A look-up as the yes/no question, or the count, that its words make of it."""
    focus, row = parse.focus, attributes()[request.attributes[0]]
    if claims:
        return _checking_names(request, claims, parse)
    if row.name == "cuisine" and (tastes := tastes_in(focus)):
        return checking(request, tastes[0])
    stated = [each for each in subkinds_in(focus) if each.attribute == row.name]
    if len(stated) == 1 and row.type != "flag" and not focus.says("asking"):
        return checking(request, stated[0])
    if row.name == "description" and request.operation is Operation.VERIFY:
        if focus.mentions(Sort.CATEGORY):  # "is Kappeli a cafe?" is told what it is
            return replace(request, operation=Operation.LOOK_UP, targets=request.targets[:1])
        kinds = [mark.term.value for mark in focus.marks("kind")]
        if len(kinds) == 1:
            return replace(request, kind=kinds[0])
        return replace(request, operation=Operation.LOOK_UP) if kinds else Request(act=Act.OTHER)
    if focus.says("how_many") and row.many and row.type == "entity":
        return replace(request, operation=Operation.COUNT)
    return request


def checking(request: Request, feature: Feature) -> Request:
    claim = tuple(map(str, feature.values))
    return replace(
        request, operation=Operation.VERIFY, attributes=(feature.attribute,), claim=claim
    )


def _checking_names(request: Request, claims: list[Mention], parse: Parse) -> Request:
    (attribute,), kind = request.attributes, parse.intent.claim or ""
    links = claims[0].linked(*(_CONTAINERS if kind == "place" else (kind,))) or claims[0].links
    if not links:
        return replace(request, targets=(Target(parse.focus.text(claims[0])),))
    if len(claims) == 1:
        return checking(request, Feature(attribute, tuple(link.entity.id for link in links)))
    offered = links[0].entity.kind  # "in Europe or Asia?" asks which continent
    if attribute == "within":
        return replace(request, attributes=(offered if offered in _CONTAINERS else "location",))
    return request


def _currencies(focus: Utterance) -> list[Mention]:
    pointed_at = focus.says("it") and not focus.says("what")  # "I have euros, can I use them?"
    return focus.mentions(Sort.CURRENCY) or focus.whole.mentions(Sort.CURRENCY) * pointed_at


def _languages(focus: Utterance) -> list[Mention]:
    """Not the "French" of "the French" or "French people"."""
    people = {mark.start for mark in focus.marks("measure")}
    return [
        each
        for each in (focus.whole if focus.says("where") else focus).mentions(Sort.ADJECTIVE)
        if each.linked("language") and each.end not in people and not focus.led_by(each, "article")
    ]


def _cities(focus: Utterance) -> list[Mention]:
    names = focus.mentions(Sort.NAME)
    cities = [
        each
        for each in names
        if each.linked("city")
        and not focus.led_by(each, "of")
        and not focus.tokens[each.end - 1].possessive
    ]
    has_subject = len(names) > len(cities) or focus.mentions(Sort.ADJECTIVE) or focus.says("its")
    return [each for each in cities if has_subject and not focus.led_by(each, "and")]


def _containers(focus: Utterance) -> list[Mention]:
    inside = [
        each
        for each in focus.mentions()
        if each.linked(*_CONTAINERS) and focus.led_by(each, "in", "of", "to", "or")
    ]
    return inside or focus.mentions(Sort.ADJECTIVE) or focus.mentions(Sort.NAME)[1:]


def _other_countries(focus: Utterance) -> list[Mention]:
    names = focus.mentions(Sort.NAME)
    if not names and focus.says("them") and focus.says("polar"):  # "do they share a border?"
        names = [each for each in focus.whole.mentions(Sort.NAME) if each.linked("country")][-2:]
        return names[1:] if not focus.says("asking", "how_many") else []
    if not names or focus.says("asking", "how_many") or focus.led_by(names[0], "of"):
        return []
    return names if len(names) == 1 and focus.says("it") and focus.says("polar") else names[1:]
