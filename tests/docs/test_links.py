"""Links, anchors and the files that the pages name."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOLDERS = ("firmware_app", "models", "kb", "systemd", "tests", "bench")
FILES = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.*")]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def elements(page, selector):
    return LexborHTMLParser(MarkdownIt().enable("table").render(page.read_text())).css(selector)


def local_links(page):
    for element in elements(page, "a, img"):
        url = urlsplit(element.attributes.get("href") or element.attributes["src"])
        if not url.scheme:
            yield (page.parent / unquote(url.path or page.name)).resolve(), unquote(url.fragment)


def anchors(page):
    """As GitHub makes them."""
    headings = (element.text().lower() for element in elements(page, "h1, h2, h3, h4"))
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@each_page
def test_each_link_leads_to_a_file_and_a_heading_that_exist(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in local_links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


@each_page
def test_each_source_file_that_a_page_names_exists(page):
    code = " ".join(element.text() for element in elements(page, "code"))
    named = re.findall(r"(?<![\w/.~$-])\w[\w/-]*/[\w-]+\.(?:py|sh|toml|psv|sql|yml)\b", code)
    assert not [name for name in named if not any(file.match(name) for file in FILES)]


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {file for file, _ in local_links(readme)} == {readme}
