"""A saved web page, less its menus, banners, side bars and footers."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from firmware_app.importers.documents.blocks import Block, Part, without_empty_sections
from firmware_app.importers.documents.markup import blocks_of
from firmware_app.importers.reading import Job, entries, word_table

_NEVER_TEXT = (
    "script, style, noscript, template, svg, iframe, object, video, audio, canvas, select,"
    " textarea, label, dialog, figcaption, nav, [role=navigation], [role=search], [role=dialog],"
    " [role=alertdialog], [role=contentinfo], [role=banner], [role=menu]"
)
_HIDDEN = "[hidden], [aria-hidden=true], [style*='display:none'], [style*='display: none']"
_MAIN = ("main, [role=main]", "article", "#content, #main, #main-content")
_MOST_OF_IT = 0.5  # of a page's prose: what holds so much is no furniture, whatever it is called
_MOSTLY_LINKS = 0.7
_TITLE_GAP = re.compile(r" [|\u2013\u2014·»-] ")
_SMALL_PRINT = re.compile(r"\W*(©|copyright\b)|.*all rights reserved|.*\buses? cookies", re.I)


def web_page(job: Job) -> Iterator[Block]:
    page = LexborHTMLParser(job.text())
    stated = page.css_first("head > title")
    title = _TITLE_GAP.split(stated.text().strip())[0] if stated else ""
    if page.body is None:
        return
    _remove(page.body.css(_NEVER_TEXT))
    for button in page.body.css("button"):
        if button.text().strip().endswith("?"):  # it unfolds an answer
            button.unwrap()
    _remove(page.body.css("button"))
    root = _main_part(page.body)
    most = _prose_in(root) * _MOST_OF_IT
    _remove([each for each in root.css("*")[1:] if _is_furniture(each) and _prose_in(each) <= most])
    _remove([each for each in root.css("p, ul, ol, div, td") if _is_links(each)])
    blocks = [each for each in blocks_of(root) if not _SMALL_PRINT.match(each.text)]
    headlines = [each for each in blocks if each.part is Part.HEADING and each.level == 1]
    if len(headlines) == 1:
        title = headlines[0].text
        blocks.remove(headlines[0])
    yield Block(Part.TITLE, title)
    yield from without_empty_sections(blocks)


def _remove(nodes: list[LexborNode]) -> None:
    for node in reversed(nodes):  # the innermost first
        node.decompose()


def _main_part(body: LexborNode) -> LexborNode:
    for selector in _MAIN:
        found = body.css(selector)
        if len(found) == 1 and _prose_in(found[0]) > _prose_in(body) * _MOST_OF_IT / 2:
            return found[0]
    return body


def _prose_in(node: LexborNode) -> int:
    """Characters that are not in links."""
    return len(node.text(strip=True)) - sum(len(e.text(strip=True)) for e in node.css("a[href]"))


def _is_furniture(node: LexborNode) -> bool:
    naming = " ".join(node.attributes.get(key) or "" for key in ("id", "class"))
    names = {*re.findall("[a-z]+", re.sub("(?=[A-Z][a-z])", " ", naming).lower()), node.tag}
    table = word_table("document")
    if not names.isdisjoint(entries(table["folded"])) or node.tag in ("h1", "h2", "h3", "h4"):
        return False
    if names & {"header", "masthead", "banner"}:
        return not node.css_first("h1, h2, h3, h4") or "cookie" in names
    is_hidden = node.css_first(_HIDDEN) == node and not _follows_a_question(node)
    return is_hidden or not names.isdisjoint(entries(table["furniture"]))


def _follows_a_question(node: LexborNode) -> bool:
    before = node.prev
    while before and not before.text().strip():
        before = before.prev
    return bool(before and before.text().strip().endswith("?"))


def _is_links(node: LexborNode) -> bool:
    """A menu or a "Read more", but not a table's cell or a heading that is a link."""
    length = len(node.text(strip=True))
    if node.css_first("h1, h2, h3, h4") or (node.tag == "td" and len(node.css("a")) < 3):
        return False
    contact = node.css_first("a[href^='tel:'], a[href^='mailto:']")
    is_question = node.tag != "ul" and node.text(strip=True).endswith("?")
    return not (contact or is_question) and _prose_in(node) < length * (1 - _MOSTLY_LINKS)
