"""The blocks of an HTML element. Markdown and Word files are read by way of HTML."""

import re
from collections.abc import Iterator
from io import BytesIO

from selectolax.lexbor import LexborHTMLParser, LexborNode

from firmware_app.importers.documents.blocks import (
    MINOR,
    Block,
    Part,
    is_ended,
    may_head,
    table_rows,
)
from firmware_app.importers.reading import Job
from firmware_app.messages.errors import GuidepostError

_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": MINOR, "caption": MINOR}
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "big", "cite", "code", "data", "dfn", "em", "font", "i", "img", "ins",
    "kbd", "mark", "nobr", "q", "small", "span", "strong", "sub", "sup", "time", "u", "wbr",
    "-text",
})  # fmt: skip
_UNREAD = "script, style, template, svg, del, s, sup:has(a), sup.reference"
_FRONT_MATTER = re.compile(r"\A---\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
_WIDEST_SPAN = 50  # cells


def markdown(job: Job) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = job.text().replace("\xa0", " ")  # after # or -, only a plain space marks anything
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        for title in re.findall(r"(?m)^title: *(.+)", front[1])[:1]:
            yield Block(Part.TITLE, title.strip("\"' "))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    yield from html_blocks(parser.render(text))


def word(job: Job) -> Iterator[Block]:
    import mammoth

    job.refuse_if_vast_unpacked()
    try:
        html = mammoth.convert_to_html(
            BytesIO(job.file.read_bytes()),
            style_map="p[style-name='Title'] => h1.title:fresh",
            convert_image=lambda image: [],
        ).value
    except Exception as error:  # it passes on whatever zipfile and the XML parser raise
        raise GuidepostError(
            f"{job.file} is damaged, has a password or is no Word file. Save it again as .docx."
        ) from error
    page = LexborHTMLParser(html)
    if title := page.css_first("h1.title"):
        yield Block(Part.TITLE, title.text())
        title.decompose()
    yield from blocks_of(page.body)


def html_blocks(html: str) -> Iterator[Block]:
    return blocks_of(LexborHTMLParser(html).body)


def blocks_of(root: LexborNode | None) -> Iterator[Block]:
    if root is not None:
        for node in reversed(root.css(_UNREAD)):
            node.decompose()
        yield from _blocks(root, 0)


def _blocks(node: LexborNode, depth: int) -> Iterator[Block]:
    """`depth` counts the lists that it stands in."""
    if node.tag in _HEADINGS:
        yield Block(Part.HEADING, _text(node), _HEADINGS[node.tag])
    elif node.tag == "table" and _holds_data(node):
        yield from _table(node)
    elif node.tag == "dl":
        yield from _definitions(node)
    else:
        depth += node.tag == "li"
        run: list[LexborNode] = []
        for child in node.iter(include_text=True):
            if child.tag == "br" or (child.tag in _INLINE and not _holds_blocks(child)):
                run.append(child)
            elif child.is_element_node:
                yield from _running_text(run, depth)
                yield from _blocks(child, depth)
                run = []
        yield from _running_text(run, depth)


def _holds_blocks(node: LexborNode) -> bool:
    return node.is_element_node and bool(node.css_first("p, div, li, table, h1, h2, h3, h4"))


def _running_text(run: list[LexborNode], depth: int) -> Iterator[Block]:
    texts = ["\f" if each.tag == "br" else _text(each) for each in run]
    first = next((at for at, text in enumerate(texts) if text.strip()), None)
    if first is None:
        return
    if run[first].tag in ("b", "strong"):
        bold, alone = texts[first].strip(), not "".join(texts[first + 1 :]).split("\f")[0].strip()
        if bold.endswith("?") or (alone and not depth and may_head(bold) and bold[-1] != ":"):
            yield Block(Part.HEADING, bold, MINOR)
            texts = texts[first + 1 :]
    for paragraph in re.split(r"\f\s*\f", "".join(texts)):
        lines = [each for each in re.split(r"\f(?!\s*[a-z]+\b[^.@])", paragraph) if each.strip()]
        for line in lines:
            is_item = depth or (len(lines) > 1 and not is_ended(line))
            yield Block(Part.ITEM if is_item else Part.PARAGRAPH, line, depth)


def _text(node: LexborNode) -> str:
    if not node.is_element_node:
        return node.text_content or ""
    inner = "".join(map(_text, node.iter(include_text=True)))
    return inner if node.tag in _INLINE else f"{inner}\f" if node.tag == "br" else f" {inner} "


def _holds_data(table: LexborNode) -> bool:
    """Old pages are laid out with tables."""
    return not table.css_first("td table, td h1, td h2, td h3, td p + p + p") and bool(
        table.css_first("td + td, th + td, th + th")
    )


def _table(table: LexborNode) -> Iterator[Block]:
    if caption := table.css_first("caption"):
        yield Block(Part.PARAGRAPH, _text(caption).strip().rstrip(":.") + ":")
    lines = table.css("tr")
    cells: dict[tuple[int, int], str] = {}
    for row, line in enumerate(lines):
        column = 0
        for cell in line.iter():
            while (row, column) in cells:
                column += 1
            text = " ".join(_text(cell).split())
            for down in range(_span(cell, "rowspan")):
                for across in range(_span(cell, "colspan")):
                    cells[row + down, column + across] = text
    rows: list[list[str]] = [[] for _ in lines]
    for (row, _), text in sorted(cells.items()):
        if row < len(rows):
            rows[row].append(text)
    plain = [each for each in lines[0].css("td") if _text(each).strip()]
    headed = all(each.css_first("b, strong") for each in plain) or (
        len(rows[0]) > 2 and not any(map(str.isdigit, "".join(rows[0])))
    )
    yield from table_rows(rows, headed)


def _span(cell: LexborNode, attribute: str) -> int:
    given = cell.attributes.get(attribute) or ""
    return max(1, min(int(given), _WIDEST_SPAN)) if re.fullmatch("[0-9]{1,4}", given) else 1


def _definitions(listing: LexborNode) -> Iterator[Block]:
    term = ""
    for node in listing.css("dt, dd"):
        text = _text(node).strip()
        if node.tag == "dd":
            yield Block(Part.ROW, f"{term}: {text}") if term else Block(Part.PARAGRAPH, text)
        elif text.endswith("?"):
            term = ""
            yield Block(Part.HEADING, text, MINOR)
        else:
            term = text.rstrip(":")
