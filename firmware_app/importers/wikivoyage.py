"""A Wikivoyage article: its listings become places, and its prose becomes passages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import mwparserfromhell

from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.cells import cleaned
from firmware_app.importers.sheets.objects import grid_of
from firmware_app.importers.sheets.sheets import read_sheets
from firmware_app.knowledge.records import Dataset, Prose, Record
from firmware_app.messages.errors import GuidepostError

_CREDIT = "Wikivoyage (CC BY-SA)"
_TYPED = ("see", "do", "buy", "eat", "drink", "sleep", "go")
_LISTINGS = (*_TYPED, "listing", "marker", "vcard")
_KEPT = (
    "name", "alt", "address", "lat", "long",
    "phone", "email", "url", "hours", "price", "directions", "checkin", "checkout", "content",
)  # fmt: skip
_UNITS = ("km", "mi", "m", "ft", "kg", "ha", "eur", "usd", "gbp")
_SHORTEST_PASSAGE = 40  # characters
_MOST_TEMPLATES = 20_000


def read_article(job: Job) -> Dataset:
    text = job.text().replace("\r\n", "\n").replace("\r", "\n")
    if text.count("{{") + text.count("[[") > _MOST_TEMPLATES:
        raise GuidepostError(
            f"{job.file} is over the limit of {_MOST_TEMPLATES:,} templates and links."
        )
    listings: list[Any] = []
    article = Record(f"{job.source.name}:article", "article", "")
    for section in mwparserfromhell.parse(text, skip_style_tags=True).get_sections(
        flat=True, include_lead=True
    ):
        heading = next((_plain(each.title) for each in section.filter_headings()), "")
        listings += (
            _listing(each) for each in section.filter_templates() if _name(each) in _LISTINGS
        )
        article.passages += (Prose(passage, heading) for passage in _paragraphs(section))
    source = job.source._replace(credit=job.options.credit or _CREDIT)
    if not listings and not article.passages:
        raise GuidepostError(f"{job.file} has no listings or prose in it.")
    if not listings:
        return Dataset(source, [article])
    places = read_sheets(lambda job: [grid_of(job, "", listings, "listing")], job)
    return replace(places, source=source, records=[*places.records, article])


def _name(template: Any) -> str:
    return str(template.name).strip().lower()


def _listing(template: Any) -> dict[str, str]:
    given = {str(each.name).strip().lower(): _plain(each.value) for each in template.params}
    kind = _name(template) if _name(template) in _TYPED else given.get("type", "")
    return {key: given.get(key, "") for key in _KEPT} | {"type": kind}


def _paragraphs(section: Any) -> Iterator[str]:
    for line in _flattened(section).split("\n"):
        if len(passage := cleaned(line).lstrip("*:#; ")) >= _SHORTEST_PASSAGE:
            yield passage


def _plain(code: Any) -> str:
    return " ".join(_flattened(code).split())


def _flattened(code: Any) -> str:
    """The words that a reader of the page would see."""
    return re.sub("'{2,}", "", "".join(map(_shown, code.nodes)))


def _shown(node: Any) -> str:
    nodes = mwparserfromhell.nodes
    if isinstance(node, nodes.Template):
        return _inline(node)
    if isinstance(node, nodes.Wikilink):
        is_picture = re.match("(?i)(file|image|category):", str(node.title))
        return "" if is_picture else _flattened(node.text or node.title)
    if isinstance(node, nodes.Tag):
        return "" if node.tag in ("ref", "table", "gallery") else _flattened(node.contents) or " "
    if isinstance(node, nodes.Heading):
        return ""
    return str(node.__strip__(normalize=True) or "")


def _inline(template: Any) -> str:
    """A template inside a sentence leaves the name, number or code that it stands for."""
    name = _name(template)
    if name in (*_LISTINGS, "event", "flag"):
        parts = (template.get(key).value for key in ("name", "content") if template.has(key))
        return " ".join(map(_plain, parts))
    values = [_plain(each.value) for each in template.params if not each.showkey]
    if name in _UNITS:
        return " ".join([*values[:1], name])
    return " ".join(values[:2]) if name in ("convert", "phone", "iata", "infobox", "lang") else ""
