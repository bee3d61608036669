"""Choosing entities by kind and facts, starting from whichever condition is narrowest.

SQLite's planner goes by averages, but "within Asia" and "within Malta" differ a thousandfold.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from firmware_app.knowledge.database import Database
from firmware_app.knowledge.records import Value
from firmware_app.messages.places import Entity, Point

ENTITY_COLUMNS = "e.id, e.kind, e.name, e.lat, e.lon, e.prior"
_FEW = 800  # rows that can all be read and sorted in about a millisecond


def entity_from(row: Sequence[Any]) -> Entity:
    """The entity whose `ENTITY_COLUMNS` start the row."""
    entity_id, kind, name, lat, lon, prior = row[:6]
    return Entity(entity_id, kind, name, None if lat is None else Point(lat, lon), prior)


def placeholders(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


@dataclass(frozen=True)
class Condition:
    """A demand on the entity `e`, as SQL in two forms that take the same parameters."""

    members: str  # selects the numbers of all entities that meet it
    test: str  # tests one entity
    parameters: tuple[Value, ...]


def is_kind(kind: str) -> Condition:
    # The plus keeps the planner from starting at this index when it is only a test.
    return Condition("SELECT number FROM entities WHERE kind = ?", "+e.kind = ?", (kind,))


def has(attribute: str, *values: Value) -> Condition:
    """The entity has any one of the values."""
    among = f"value IN ({placeholders(values)})"
    return Condition(
        f"SELECT entity FROM facts WHERE attribute = ? AND {among}",
        f"EXISTS (SELECT 1 FROM facts WHERE entity = e.number AND attribute = ? AND +{among})",
        (attribute, *values),
    )


@dataclass(frozen=True)
class Selection:
    """A WHERE clause. If `narrow`, it leads straight to a few entities; if not, it only tests."""

    where: str
    parameters: tuple[Value, ...]
    narrow: bool


def select(database: Database, conditions: Sequence[Condition], *, lead: bool = False) -> Selection:
    """Join the conditions. With `lead`, start from the narrowest even if it is wide."""
    sizes = [
        database.rows(f"SELECT count(*) FROM ({each.members} LIMIT {_FEW})", each.parameters)[0][0]
        for each in conditions
    ]
    narrow = min(sizes) < _FEW
    clauses = [each.test for each in conditions]
    if narrow or lead:
        first = sizes.index(min(sizes))
        clauses[first] = f"e.number IN ({conditions[first].members})"
    parameters = tuple(value for each in conditions for value in each.parameters)
    return Selection(" AND ".join(clauses), parameters, narrow)
