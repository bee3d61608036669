"""Gathers what a thing is and where."""

from firmware_app.answering.inquiry import Inquiry
from firmware_app.messages import Entity
from firmware_app.messages.findings import Profile

_TELLING = {
    "venue": ("cuisine", "stars", "address"),
    "country": ("location", "population", "capital"),
    "region": ("population", "capital"),
    "city": ("population",),
}
_FIGURES = ("elevation", "height", "length", "area")
_MOST_COUNTRIES = 12


def profile(inquiry: Inquiry, subject: Entity, *, locating: bool, brief: bool = False) -> Profile:
    inquiry.cite(subject.source)
    wanted: tuple[str, ...] = ("description", *_TELLING.get(subject.kind, _FIGURES))
    if locating:
        wanted = ("location",) if inquiry.stored(subject, "location") else ("description",)
    statements = (inquiry.statement(subject, name) for name in (() if brief else wanted))
    feature = next(map(str, inquiry.stored(subject, "feature")), None)
    if inquiry.stored(subject, "sovereign") == ["no"]:
        feature = "territory"
    governed = inquiry.knowledge.having("capital", subject.id) if subject.kind == "city" else []
    return Profile(
        subject,
        sort=inquiry.category(subject) or feature or subject.kind,
        within=tuple(_containers(inquiry, subject)),
        capital_of=next((each for each in governed if each.kind == "country"), None),
        facts=tuple(each for each in statements if each),
        locating=locating,
    )


def _containers(inquiry: Inquiry, subject: Entity) -> list[Entity]:
    if subject.kind == "currency" or subject.kind == "language":
        return inquiry.knowledge.having(subject.kind, subject.id, "country")[:_MOST_COUNTRIES]
    countries = inquiry.entities(subject, "country")
    continents = inquiry.entities(subject, "continent")
    if len(countries) != 1:
        return countries[:_MOST_COUNTRIES] + continents
    nearer = [*inquiry.entities(subject, "city"), *inquiry.entities(subject, "region")]
    return [*(each for each in nearer if each.name != subject.name), *countries, *continents[:1]]
