"""One question's reading of the knowledge base, which remembers what it has cited."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.records import Fact
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Entity, Feature, Situation
from firmware_app.messages.findings import Credit, Finding, Findings, Route, Statement, Value


class Inquiry:
    def __init__(self, knowledge: Knowledge, situation: Situation) -> None:
        self.knowledge, self.situation = knowledge, situation
        self.subjects: list[Entity] = []
        self._years: dict[str, str] = {}
        self._categories: dict[str, str] = {}
        self._names: dict[str, str] = {}

    def findings(self, items: Iterable[Finding]) -> Findings:
        return Findings(
            items=tuple(items),
            subjects=tuple(dict.fromkeys(self.subjects)),
            credits=tuple(Credit(*each) for each in self._years.items()),
            categories=self._categories,
            homelands={
                each.id: self._homeland(each) for each in self.subjects if each.kind == "city"
            },
            names=self._names,
        )

    def stored(self, entity: Entity, attribute: str) -> list[str | float]:
        """Values that guide the answer without being part of it."""
        return [fact.value for fact in self.knowledge.facts(entity.id, attribute)]

    def has(self, entity: Entity, features: Iterable[Feature]) -> bool:
        return all(
            not set(feature.values).isdisjoint(self.stored(entity, feature.attribute))
            for feature in features
        )

    def statement(self, entity: Entity, attribute: str) -> Statement | None:
        facts = self.knowledge.facts(entity.id, attributes()[attribute].reads)
        return self.stating(entity, attribute, facts) if facts else None

    def stating(self, entity: Entity, attribute: str, facts: list[Fact]) -> Statement:
        self.cite(facts[0].source, facts[0].date)
        return Statement(entity, attribute, tuple(self.value(attribute, f.value) for f in facts))

    def entities(self, entity: Entity, attribute: str) -> list[Entity]:
        values = (self.value(attribute, each) for each in self.stored(entity, attribute))
        return [value for value in values if isinstance(value, Entity)]

    def value(self, attribute: str, stored: str | float) -> Value:
        match attributes()[attribute].type:
            case "entity" if entity := self.knowledge.entity(str(stored)):
                self._names[entity.id] = entity.name
                return entity
            case "timezone":
                now: datetime = self.situation.now
                return now.astimezone(ZoneInfo(str(stored)))
            case _:
                return stored

    def category(self, entity: Entity) -> str | None:
        found = self.stored(entity, "category")
        if found:
            self._categories[entity.id] = str(found[0])
        return self._categories.get(entity.id)

    def route(self, entity: Entity, origin: Entity | None = None) -> Route | None:
        start = origin.point if origin else self.situation.site.point
        if not start or not entity.point:
            return None
        self.cite(entity.source)
        self.category(entity)
        address = next(map(str, self.stored(entity, "address")), "")
        street = next((each.name for each in self.entities(entity, "near_street")), "")
        metres, bearing = start.metres_to(entity.point), start.bearing_to(entity.point)
        return Route(entity, metres, bearing, origin, address, street)

    def _homeland(self, city: Entity) -> str:
        places = [*self.entities(city, "region"), *self.entities(city, "country")]
        return ", ".join(place.name for place in places if place.name != city.name)

    def cite(self, source_name: str, date: str = "") -> None:
        """An answer is as old as its oldest part."""
        source = self.knowledge.source(source_name)
        year = (date or source.date)[:4]
        self._years[source.credit] = min(year, self._years.get(source.credit, year))
