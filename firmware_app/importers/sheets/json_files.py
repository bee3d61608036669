"""JSON lists and GeoJSON, as rows and columns."""

import json
from collections.abc import Iterator
from typing import Any

from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.grids import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    numbered,
    too_large,
)
from firmware_app.importers.sheets.positions import centre_of
from firmware_app.messages.errors import GuidepostError

_DEEPEST = 20


def json_lists(job: Job) -> list[Grid]:
    """Every list of objects in the file, however it is wrapped."""
    return _grids(job, _parsed(job, _bounded_text(job)))


def json_lines(job: Job) -> list[Grid]:
    lines = enumerate(_bounded_text(job).split("\n"))
    return _grids(job, [_parsed(job, line, before) for before, line in lines if line.strip()])


def grid_of(job: Job, name: str, items: list[Any], unit: str = "item") -> Grid:
    """Empties `items` as it goes, so that a large file is not held twice."""
    columns: dict[str, int] = {}

    def rows() -> Iterator[list[str]]:
        items.reverse()
        while items:
            cells = dict(_cells(job, _with_position(items.pop()), "", 0))
            for key in cells:
                columns.setdefault(key, len(columns))
            if len(columns) > MOST_COLUMNS:
                raise too_large(job)
            yield [cells.get(key, "") for key in columns] if cells else []

    body = numbered(job, rows())
    return Grid(name, [(0, list(columns)), *body], unit)


def _bounded_text(job: Job) -> str:
    text = job.text()
    if text.count("{") + text.count("[") > 10 * MOST_ROWS or text.count(",") > MOST_CELLS:
        raise too_large(job)
    return text


def _parsed(job: Job, text: str, lines_before: int = 0) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise _too_deep(job) from None
    except json.JSONDecodeError as error:
        where = f"line {lines_before + error.lineno}, column {error.colno}"
        raise GuidepostError(f"{job.file}, {where}: not valid JSON: {error.msg}.") from None
    except ValueError:
        raise GuidepostError(f"{job.file} has a number too long to read.") from None


def _grids(job: Job, document: Any) -> list[Grid]:
    if isinstance(document, list) and all(isinstance(row, list) for row in document):
        return [Grid("", numbered(job, (list(map(_text, row)) for row in document)))]
    return [grid_of(job, name, items) for name, items in _lists(job, document, "", 0)]


def _lists(job: Job, node: Any, name: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    if depth > _DEEPEST:
        raise _too_deep(job)
    if isinstance(node, list) and any(isinstance(each, dict) for each in node):
        yield name, node
    elif isinstance(node, dict) and str(node.get("type")).lower() == "feature":
        yield name, [node]
    elif isinstance(node, dict):
        inner = [
            found for key, value in node.items() for found in _lists(job, value, key, depth + 1)
        ]
        if inner or depth:
            yield from inner
        else:  # objects under their ids, or just one
            keyed = all(isinstance(value, dict) for value in node.values())
            yield name, list(node.values()) if keyed else [node]


def _with_position(item: Any) -> Any:
    """A feature's geometry stands before any coordinates among its properties."""
    if not (isinstance(item, dict) and {"geometry", "properties"} & item.keys()):
        return item
    own = {key: value for key, value in item.items() if key not in ("geometry", "properties")}
    properties = item.get("properties", own)
    centre = centre_of(item.get("geometry"))
    located = {"latitude": centre.lat, "longitude": centre.lon} if centre else {}
    return located | properties | located if isinstance(properties, dict) else located


def _cells(job: Job, node: Any, key: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > _DEEPEST:
        raise _too_deep(job)
    if isinstance(node, dict) and "type" in node and (centre := centre_of(node)) and key:
        yield key, f"{centre.lat}, {centre.lon}"
    elif isinstance(node, dict):
        for inner, value in node.items():
            yield from _cells(job, value, f"{key} {inner}".strip(), depth + 1)
    elif isinstance(node, list):
        parts = (text for each in node for _, text in _cells(job, each, key, depth + 1))
        yield key, ", ".join(filter(None, parts))
    else:
        yield key, _text(node)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _too_deep(job: Job) -> GuidepostError:
    return GuidepostError(f"{job.file} is nested more than the limit of {_DEEPEST} levels deep.")
