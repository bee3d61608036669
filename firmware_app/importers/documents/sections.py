"""Blocks as paragraphs under their headings, with lists and tables made readable alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from firmware_app.importers.documents.blocks import Block, Part, is_ended
from firmware_app.importers.reading import entries, word_table
from firmware_app.knowledge.records import Prose

_LONGEST_LIST = 500  # characters of items in one passage
_LONGEST_LEAD = 150


@dataclass
class Section:
    headings: tuple[str, ...]  # the outermost first, without the title
    blocks: list[Block] = field(default_factory=list)

    @property
    def lists_contents(self) -> bool:
        contents = entries(word_table("document")["contents"])
        return any(each.lower() in contents for each in self.headings[-1:]) and not any(
            is_ended(each.text) for each in self.blocks
        )

    def paragraphs(self) -> list[str]:
        found: list[str] = []
        for part, group in groupby(self.blocks, key=lambda block: block.part):
            run = list(group)
            if part is Part.PARAGRAPH:
                found += (block.text for block in run)
                continue
            lead = _take_lead(found)
            texts = _gathered(run) if part is Part.ITEM else (block.text for block in run)
            found += (_ended(f"{lead} {text}".strip()) for text in texts)
        return found

    def passages(self) -> list[Prose]:
        return [Prose(text, ", ".join(self.headings)) for text in self.paragraphs()]


def take_title(blocks: list[Block]) -> str:
    """The one that the file states, or an opening heading that is not one section among others."""
    stated = blocks.pop(0).text if blocks and blocks[0].part is Part.TITLE else ""
    if not blocks or blocks[0].part is not Part.HEADING:
        return stated
    first, *others = (each for each in blocks if each.part is Part.HEADING)
    if stated:
        return blocks.pop(0).text if first.text.casefold() in stated.casefold() else stated
    has_peers = any(each.level <= first.level for each in others)
    return "" if has_peers and first.text.endswith("?") else blocks.pop(0).text


def sections_of(blocks: Sequence[Block]) -> list[Section]:
    sections = [Section(())]
    trail: list[Block] = []
    for block in blocks:
        if block.part is Part.HEADING:
            above = [each for each in trail if each.level < block.level]
            if (
                block.text.endswith("?")
                and above
                and above[-1].text.endswith("?")
                and sections[-1].blocks
            ):
                above.pop()
            if len(above) < len(trail) and not sections[-1].blocks:
                # Nothing stood under it, so it was a line in large type: "Open daily 10-18".
                sections[-1] = Section(
                    sections[-1].headings[:-1], [Block(Part.ROW, trail[-1].text)]
                )
            trail = [*above, block]
            sections.append(Section(tuple(each.text.rstrip(":") for each in trail)))
        else:
            sections[-1].blocks.append(block)
    if trail and not sections[-1].blocks:
        sections[-1] = Section(sections[-1].headings[:-1], [Block(Part.ROW, trail[-1].text)])
    return [each for each in sections if each.blocks]


def _take_lead(paragraphs: list[str]) -> str:
    """The sentence that introduces a list, such as "The ticket includes:"."""
    if not (paragraphs and paragraphs[-1].endswith(":")):
        return ""
    before, stop, lead = paragraphs[-1].rpartition(". ")
    if len(lead) > _LONGEST_LEAD:
        return ""
    paragraphs[-1:] = [before + stop.strip()] if before else []
    return lead


def _gathered(items: list[Block]) -> Iterator[str]:
    """Whole sentences stand alone, and fragments are listed together."""
    listed: list[str] = []
    for text in _with_parents(items):
        if listed and (is_ended(text) or sum(map(len, listed)) + len(text) > _LONGEST_LIST):
            yield "; ".join(listed)
            listed = []
        if is_ended(text):
            yield text
        else:
            listed.append(text.rstrip(",;"))
    if listed:
        yield "; ".join(listed)


def _with_parents(items: list[Block]) -> Iterator[str]:
    """An item of an inner list follows the item that it stands under."""
    parents: list[Block] = []
    for item, following in zip(items, [*items[1:], items[-1]], strict=True):
        parents = [each for each in parents if each.level < item.level]
        if following.level > item.level > 0 and not is_ended(item.text):
            parents.append(item)
        else:
            yield ": ".join([*(each.text.rstrip(":") for each in parents), item.text])


def _ended(text: str) -> str:
    return text if is_ended(text) else f"{text.rstrip(',;:')}."
