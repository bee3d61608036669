"""What one cell says."""

import re
from functools import cache

from firmware_app.importers.reading import entries, word_table
from firmware_app.language.text import spelling_key

_LONGEST = 10_000  # characters
_ESCAPED_FORMULA = re.compile(r"^'(?=[=+@-])")
_EXCEL_TEXT = re.compile(r'^="(.*)"$')
_EXPONENT = re.compile(r"\d([.,]\d+)?e\+?\d+", re.IGNORECASE)
_HTML = re.compile(r"<br ?/?>|</(?:p|div|span|a|b|i|u|em|strong|li|h\d)>", re.IGNORECASE)
_SHORTEST_PHONE = 3  # digits


def cleaned(cell: str) -> str:
    """On one line, with single spaces; empty if it only says that nothing is known."""
    if not cell.isascii() or not cell.isprintable() or "&" in cell:
        import ftfy

        lines = ftfy.fix_text(cell[:_LONGEST]).replace("\u200b", "").strip().splitlines()
        cell = " ".join(_ended(line.strip()) for line in lines[:-1] if line.strip())
        cell = "".join(
            each if each.isprintable() else " " for each in f"{cell} {''.join(lines[-1:])}"
        )
    text = _EXCEL_TEXT.sub(r"\1", _ESCAPED_FORMULA.sub("", " ".join(cell.split())))
    return "" if says(text, "missing") else text


def without_markup(text: str) -> str:
    """A website's export has its prose as HTML. A lone < stays as it is."""
    if not _HTML.search(text):
        return text
    from firmware_app.importers.documents.markup import html_blocks

    return cleaned("\n".join(" ".join(block.text.split()) for block in html_blocks(text)))


def says(text: str, meaning: str) -> bool:
    """Whether the whole cell is one of the words for this."""
    return text.lower() in _words_for(meaning)


def mentions(text: str, meaning: str) -> bool:
    key = f" {spelling_key(text)} "
    return any(f" {spelling_key(word)} " in key for word in _words_for(meaning))


def flag(text: str) -> str:
    """yes, no, limited, or empty if it is none of them."""
    return next((state for state in ("yes", "no", "limited") if says(text, state)), "")


def leading_flag(text: str) -> str:
    """Also of "Yes, by the side door"."""
    first = re.split(r"\s*[,;:(.]| - ", text)[0]
    return flag(text) or (flag(first) if len(first) > 1 else "")


def number(text: str) -> float | None:
    """With either decimal mark. None for 1,234, which may be a thousand or may be one."""
    text = text.replace(" ", "")
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3}){2,}", text):
        text = text.replace(",", "")
    if re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", text):
        return None
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d{1,15}([.,]\d+)?", text) else None


def phone(text: str, country: str) -> str:
    """As written, but with the plus or zero that a spreadsheet took. Empty if it is ruined."""
    if _EXPONENT.fullmatch(text) or sum(map(str.isdigit, text)) < _SHORTEST_PHONE:
        return ""
    text = re.sub(r"^(\d+)[.,]0+$", r"\1", text) if len(text) > 8 else text
    if not re.fullmatch(r"[1-9]\d{6,14}", text):
        return re.sub(r"^(\+\d+) ?\(0\) ?", r"\1 ", text)
    import phonenumbers

    for reading in (text, f"+{text}"):
        try:
            parsed = phonenumbers.parse(reading, country or None)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(parsed):
            return phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    return text


def _ended(line: str) -> str:
    return f"{line}," if line[-1].isalnum() else line


@cache
def _words_for(meaning: str) -> frozenset[str]:
    return frozenset(entries(word_table("column")["cells"][meaning]))
