"""All that a home knows of one thing, for `kb show`."""

from itertools import islice
from typing import Any

from firmware_app.knowledge.records import COLUMN
from firmware_app.knowledge.store import Knowledge
from firmware_app.knowledge.streets import COURSE
from firmware_app.messages import Entity
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.lookup import find_all
from firmware_app.upkeep.source_list import settled_knowledge


def describe(paths: Paths, name: str) -> list[dict[str, Any]]:
    """Everything about each thing of that name, with the source and date of every fact."""
    knowledge = settled_knowledge(paths)
    return [_description(knowledge, each) for each in islice(find_all(knowledge, name), 20)]


def _description(knowledge: Knowledge, entity: Entity) -> dict[str, Any]:
    def shown(value: str | float) -> str | float:
        other = knowledge.entity(value) if isinstance(value, str) else None
        return other.name if other else value

    def told(kind: str) -> list[dict[str, object]]:
        return [
            {
                a: knowledge.facts(each.id, a)[0].value
                for a in knowledge.attributes_of(each.id)
                if a != "about"
            }
            for each in knowledge.having("about", entity.id, kind)
        ]

    naming = "SELECT text FROM entities e JOIN names ON entity = e.number WHERE id = ?"
    dating = "SELECT starts, ends FROM entities JOIN events ON entity = number WHERE id = ?"
    return {
        "id": entity.id,
        "name": entity.name,
        "kind": entity.kind,
        "position": entity.point,
        "names": [
            row[0] for each in knowledge.databases for row in each.rows(naming, (entity.id,))
        ],
        "facts": [
            {
                "field": attribute.removeprefix(COLUMN),
                "value": shown(value),
                "source": source,
                "date": day,
            }
            for attribute in knowledge.attributes_of(entity.id)
            if attribute != COURSE
            for value, source, day in knowledge.facts(entity.id, attribute)
        ],
        "dates": knowledge.databases[0].rows(dating, (entity.id,)),
        "notices": told("notice"),
        "answers": told("answer"),
        "documents": [
            {"title": each.name, "source": each.id.partition(":")[0]}
            for each in knowledge.having("about", entity.id, "article")
        ],
    }
