"""The site's database and the world's, read as one."""

import heapq
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from firmware_app.knowledge.database import Database
from firmware_app.knowledge.nearby import ANYWHERE_M, by_distance
from firmware_app.knowledge.passages import Library
from firmware_app.knowledge.records import COLUMN, Fact, Role, Source, Value
from firmware_app.knowledge.selecting import (
    ENTITY_COLUMNS,
    Condition,
    entity_from,
    has,
    is_kind,
    placeholders,
    select,
)
from firmware_app.messages.places import Entity, Point
from firmware_app.messages.request import Feature

_NAME_COLUMNS = f"{ENTITY_COLUMNS}, n.text, n.key, n.role, n.language"
_IS_WHOLE = "NOT EXISTS (SELECT 1 FROM facts WHERE entity = e.number AND attribute = 'part_of')"
_CITIES_CONSIDERED = 40
_CITY_CENTRE_M = 1500  # within this, being nearer to a city's point says little


class Name(NamedTuple):
    entity: Entity
    text: str
    key: str
    role: Role
    language: str


class Event(NamedTuple):
    entity: Entity
    starts: datetime  # the site's local time, naive
    ends: datetime  # exclusive


class Knowledge:
    """An entity of the world that the operator has corrected is read from the site's copy."""

    def __init__(self, *paths: Path) -> None:
        """The site's database, then the world's."""
        self.databases = tuple(map(Database, paths))
        self.libraries = tuple(map(Library, self.databases))
        site, *others = self.databases
        copies = site.rows("SELECT id FROM entities WHERE id > 'world:' AND id < 'world;'")
        for database in others if copies else ():
            database.withdraw([entity_id for (entity_id,) in copies])

    @property
    def stale(self) -> bool:
        """Whether a file has been swapped since it was opened."""
        return any(database.replaced for database in self.databases)

    def source(self, name: str) -> Source:
        return Source(*self._first_rows("SELECT * FROM sources WHERE name = ?", name)[0])

    def entity(self, entity_id: str) -> Entity | None:
        rows = self._first_rows(f"SELECT {ENTITY_COLUMNS} FROM entities e WHERE id = ?", entity_id)
        return entity_from(rows[0]) if rows else None

    def facts(self, entity_id: str, attribute: str) -> list[Fact]:
        """The attribute's values, the most important first."""
        query = (
            "SELECT value, source, date FROM entities CROSS JOIN facts ON entity = number"
            " WHERE id = ? AND attribute = ? ORDER BY position"
        )
        return [Fact(*row) for row in self._first_rows(query, entity_id, attribute)]

    def attributes_of(self, entity_id: str) -> list[str]:
        query = "SELECT DISTINCT attribute FROM entities JOIN facts ON entity = number WHERE id = ?"
        return [attribute for (attribute,) in self._first_rows(query, entity_id)]

    def columns(self) -> list[str]:
        """The attributes that come from columns of the operator's own."""
        query = "SELECT attribute FROM facts WHERE attribute > ? ORDER BY attribute LIMIT 1"
        found = [COLUMN]
        while (rows := self.databases[0].rows(query, found[-1:])) and rows[0][0].startswith(COLUMN):
            found.append(rows[0][0])
        return found[1:]

    def named(self, keys: Iterable[str]) -> list[Name]:
        """The names with any of these spelling keys, best prior first."""
        query = (
            f"SELECT {_NAME_COLUMNS} FROM names n CROSS JOIN entities e ON e.number = n.entity"
            " WHERE n.key IN (SELECT value FROM json_each(?))"
        )
        return self._names(query, json.dumps(list(keys)))

    def names(self, kinds: Iterable[str] | None = None, least_prior: float = 0.0) -> list[Name]:
        """Every name of the kinds given, best prior first."""
        wanted = [] if kinds is None else list(kinds)
        of_kinds = "" if kinds is None else f"AND e.kind IN ({placeholders(wanted)})"
        query = (
            f"SELECT {_NAME_COLUMNS} FROM entities e CROSS JOIN names n ON e.number = n.entity"
            f" WHERE e.prior >= ? {of_kinds}"
        )
        return self._names(query, least_prior, *wanted)

    def of_kind(self, kind: str) -> list[Entity]:
        """Best prior first."""
        return self._meeting([is_kind(kind)])

    def having(self, attribute: str, value: Value, kind: str | None = None) -> list[Entity]:
        """The entities with this fact, best prior first."""
        return self._meeting([has(attribute, value), *([is_kind(kind)] if kind else [])])

    def ranked(
        self,
        kind: str,
        attribute: str,
        *,
        ascending: bool,
        having: Iterable[tuple[str, Value]] = (),
        limit: int | None,
    ) -> list[tuple[Entity, Fact]]:
        """Entities in order of a number, among those that have all the facts in `having`."""
        conditions = [is_kind(kind), *(has(*fact) for fact in having)]
        rows = []
        for database in self.databases:
            selection = select(database, conditions)
            tables = "entities e CROSS JOIN facts f"
            if not selection.narrow:  # walk down the index of values until enough qualify
                tables = "facts f CROSS JOIN entities e"
            rows += database.rows(
                f"SELECT {ENTITY_COLUMNS}, f.value, f.source, f.date FROM {tables}"
                f" WHERE f.entity = e.number AND f.attribute = ? AND {selection.where}"
                f" AND {_IS_WHOLE} ORDER BY f.value {'ASC' if ascending else 'DESC'} LIMIT ?",
                (attribute, *selection.parameters, -1 if limit is None else limit),
            )
        rows.sort(key=itemgetter(6), reverse=not ascending)
        return [(entity_from(row), Fact(*row[6:])) for row in rows[:limit]]

    def nearest(
        self,
        point: Point,
        kind: str,
        *,
        categories: Sequence[str] = (),
        features: Iterable[Feature] = (),
        radius_m: float | None = None,
    ) -> Iterator[Entity]:
        """Entities in any of the categories, nearest first, read only as far as they are used."""
        conditions = [is_kind(kind), *([has("category", *categories)] if categories else [])]
        conditions += [has(each.attribute, *each.values) for each in features]
        reach = ANYWHERE_M if radius_m is None else radius_m
        each = [by_distance(database, point, conditions, reach) for database in self.databases]
        return (entity for _, entity in heapq.merge(*each, key=itemgetter(0)))

    def locate(self, point: Point) -> Entity:
        """The city that the point is in, or nearest to: a large city outreaches its districts."""

        def radii_away(city: Entity) -> float:
            people = max(
                (float(fact.value) for fact in self.facts(city.id, "population")), default=1
            )
            return (point.metres_to(city.point or point) + _CITY_CENTRE_M) / math.sqrt(people)

        return min(islice(self.nearest(point, "city"), _CITIES_CONSIDERED), key=radii_away)

    def events(self, start: datetime, end: datetime) -> list[Event]:
        """What is on between two local times, or at one moment if they are equal; soonest first."""
        query = (
            f"SELECT {ENTITY_COLUMNS}, starts, ends FROM events CROSS JOIN entities e"
            " ON e.number = entity WHERE ends > ? AND (starts < ? OR starts = ?)"
        )
        since, until = (moment.replace(tzinfo=None).isoformat() for moment in (start, end))
        rows = sorted(self._all_rows(query, since, until, since), key=itemgetter(6))
        return [Event(entity_from(row), *map(datetime.fromisoformat, row[6:])) for row in rows]

    def _meeting(self, conditions: Sequence[Condition]) -> list[Entity]:
        rows = []
        for database in self.databases:
            selection = select(database, conditions, lead=True)
            query = f"SELECT {ENTITY_COLUMNS} FROM entities e WHERE {selection.where}"
            rows += database.rows(query, selection.parameters)
        return [entity_from(row) for row in _best_prior_first(rows)]

    def _names(self, query: str, *parameters: object) -> list[Name]:
        rows = _best_prior_first(self._all_rows(query, *parameters))
        return [Name(entity_from(row), *row[6:]) for row in rows]

    def _all_rows(self, query: str, *parameters: object) -> list[Any]:
        return [row for database in self.databases for row in database.rows(query, parameters)]

    def _first_rows(self, query: str, *parameters: object) -> list[Any]:
        each = (database.rows(query, parameters) for database in self.databases)
        return next(filter(None, each), [])


def _best_prior_first(rows: list[Any]) -> list[Any]:
    return sorted(rows, key=itemgetter(5), reverse=True)
