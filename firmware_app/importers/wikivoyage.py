"""A Wikivoyage article: its listings become places, and its prose becomes passages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import mwparserfromhell

from firmware_app.importers.documents.article import new_article
from firmware_app.importers.documents.blocks import Block, Part, without_empty_sections
from firmware_app.importers.documents.sections import sections_of
from firmware_app.importers.documents.tidying import tidied
from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.json_files import grid_of
from firmware_app.importers.sheets.sheets import read_sheets
from firmware_app.knowledge.records import Dataset
from firmware_app.messages.errors import GuidepostError

_CREDIT = "Wikivoyage (CC BY-SA)"
_TYPED = ("see", "do", "buy", "eat", "drink", "sleep", "go")
_LISTINGS = (*_TYPED, "listing", "marker", "vcard")
_KEPT = (
    "name", "alt", "address", "lat", "long",
    "phone", "email", "url", "hours", "price", "directions", "checkin", "checkout", "content",
)  # fmt: skip
_UNITS = ("km", "mi", "m", "ft", "kg", "ha", "eur", "usd", "gbp")
_OWN_NAME = re.compile("'''([^'\n].{0,80}?)'''")  # an article opens with its title in bold
_EMPTIED_BRACKETS = re.compile(r" ?\([ ,;]*\)")
_MOST_TEMPLATES = 20_000


def read_article(job: Job) -> Dataset:
    text = job.text()
    if text.count("{{") + text.count("[[") > _MOST_TEMPLATES:
        raise GuidepostError(
            f"{job.file} is over the limit of {_MOST_TEMPLATES:,} templates and links."
        )
    page = mwparserfromhell.parse(text, skip_style_tags=True)
    listings = [_listing(each) for each in page.filter_templates() if _name(each) in _LISTINGS]
    named = _OWN_NAME.search(text.partition("\n==")[0])
    article = new_article(job, _plain(mwparserfromhell.parse(named[1])) if named else "")
    for section in sections_of(without_empty_sections(tidied(list(_blocks(page))))):
        article.passages += section.passages()
    source = job.source._replace(credit=job.options.credit or _CREDIT)
    if not listings and not article.passages:
        raise GuidepostError(f"{job.file} has no listings or prose in it.")
    if not listings:
        return Dataset(source, [article], read=len(article.passages))
    places = read_sheets(lambda job: [grid_of(job, "", listings, "listing")], job)
    return replace(places, source=source, records=[*places.records, article])


def _blocks(page: Any) -> Iterator[Block]:
    for section in page.get_sections(flat=True, include_lead=True):
        text = _EMPTIED_BRACKETS.sub("", _flattened(section))
        for heading in section.filter_headings()[:1]:
            yield Block(Part.HEADING, _plain(heading.title), heading.level)
        for paragraph in re.split(r"\n\s*\n|\n(?=[*#:;])|(?m:^([*#:;].*)\n)", text):
            words = (paragraph or "").strip().lstrip("*#:; ")
            depth = len(re.findall("[*#]", (paragraph or "").strip().removesuffix(words)))
            yield Block(Part.ITEM if depth else Part.PARAGRAPH, words, depth)


def _name(template: Any) -> str:
    return str(template.name).strip().lower()


def _listing(template: Any) -> dict[str, str]:
    given = {str(each.name).strip().lower(): _plain(each.value) for each in template.params}
    kind = _name(template) if _name(template) in _TYPED else given.get("type", "")
    return {key: given.get(key, "") for key in _KEPT} | {"type": kind}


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
    if isinstance(node, nodes.Tag) and node.wiki_markup in ("*", "#"):
        return str(node.wiki_markup)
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
        return ": ".join(filter(None, map(_plain, parts)))
    values = [_plain(each.value) for each in template.params if not each.showkey]
    if name in _UNITS:
        return " ".join([*values[:1], name])
    return " ".join(values[:2]) if name in ("convert", "phone", "iata", "infobox", "lang") else ""
