"""Venues by the facts that they share."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from firmware_app.knowledge.records import Value
from firmware_app.knowledge.selecting import has, is_kind, placeholders, select
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key
from firmware_app.messages import Entity

YES, ANSWERS = ("yes",), ("yes", "no", "limited")
_MOST_VALUES = 60  # a column with more is about each place, and does not sort them
_LONGEST_VALUE = 3  # words

Spelt = Mapping[str, tuple[str, ...]]  # values by their normal form: "North" and "north" are one


def facts_of(
    knowledge: Knowledge, venues: Sequence[Entity], attributes: Sequence[str]
) -> list[dict[str, list[Value]]]:
    """Each venue's values by attribute, in one query."""
    query = (
        "SELECT j.key, attribute, f.value FROM json_each(?) j"
        " CROSS JOIN entities e ON e.id = j.value CROSS JOIN facts f ON entity = number"
        f" WHERE +attribute IN ({placeholders(attributes)})"
    )
    found: list[dict[str, list[Value]]] = [defaultdict(list) for _ in venues]
    ids = json.dumps([venue.id for venue in venues])
    for index, attribute, value in knowledge.databases[0].rows(query, (ids, *attributes)):
        found[index][attribute].append(value)
    return found


def is_recorded(knowledge: Knowledge, attribute: str, categories: Sequence[str]) -> bool:
    """Whether the data says anything of this for any place of these categories."""
    site = knowledge.databases[0]
    among = select(site, [has("category", *categories) if categories else is_kind("venue")])
    query = (
        "SELECT 1 FROM facts f CROSS JOIN entities e ON e.number = f.entity"
        f" WHERE f.attribute = ? AND {among.where} LIMIT 1"
    )
    return bool(site.rows(query, (attribute, *among.parameters)))


def values_of(knowledge: Knowledge, attribute: str, limit: int = -1) -> list[str]:
    query = "SELECT DISTINCT value FROM facts WHERE attribute = ? LIMIT ?"
    return [str(value) for (value,) in knowledge.databases[0].rows(query, (attribute, limit))]


@lru_cache(maxsize=1)
def sorting_columns(knowledge: Knowledge) -> Mapping[str, Spelt]:
    """The operator's columns that sort places into a few classes, such as an area."""
    found = {}
    for column in knowledge.columns():
        values = values_of(knowledge, column, _MOST_VALUES + 1)
        spelt: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for value in values:
            if len(value.split()) <= _LONGEST_VALUE and not any(map(str.isdigit, value)):
                spelt[normal_form(value)] += (value,)
        if len(values) <= _MOST_VALUES and 2 * sum(map(len, spelt.values())) > len(values):
            found[column] = dict(spelt)
    return found


def normal_form(value: str) -> str:
    """Signs, such as "€€", stand for themselves."""
    return spelling_key(value) if any(map(str.isalpha, value)) else value
