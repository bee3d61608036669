"""Typesets articles as leaflets with real tools, and counts the paragraphs that come back whole.

    python bench/leaflets.py ARTICLE.md...

Needs LibreOffice, with English hyphenation, and Chromium.
"""

import html
import subprocess
import sys
import textwrap
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz.distance import Indel
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import Listing
from firmware_app.upkeep.imports import read_file

WRITER = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
<style:style style:name="p" style:family="paragraph">
<style:paragraph-properties fo:text-align="justify" fo:text-indent="5mm"/>
<style:text-properties fo:font-size="10pt" fo:hyphenate="true" fo:language="en" fo:country="US"/>
</style:style>
<style:style style:name="h1" style:family="paragraph">
<style:text-properties fo:font-size="22pt"/></style:style>
<style:style style:name="h2" style:family="paragraph">
<style:paragraph-properties fo:margin-top="3mm"/>
<style:text-properties fo:font-size="10pt" fo:font-weight="bold"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="leaf">
<style:page-layout-properties fo:page-width="148mm" fo:page-height="210mm" fo:margin="12mm">
<style:columns fo:column-count="2" fo:column-gap="5mm"/></style:page-layout-properties>
<style:header-style><style:header-footer-properties fo:margin-bottom="5mm"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="5mm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="leaf">
<style:header><text:p>The tourist office's guides</text:p></style:header>
<style:footer><text:p>Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""
SPACES = {"office": "office", "style": "style", "text": "text", "fo": "xsl-fo-compatible"}
PANELS = """<!doctype html><meta charset=utf-8><style>@page {size: A4 landscape}
body {columns: 3; font: 10pt/1.4 sans-serif} h1 {column-span: all}</style>"""


def libreoffice(parts, file):
    body = "".join(f'<text:p text:style-name="{tag}">{text}</text:p>' for tag, text in parts)
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in SPACES.items()
    )
    file.with_suffix(".fodt").write_text(WRITER.format(spaces=spaces, body=body))
    profile = f"-env:UserInstallation={(file.parent / 'profile').as_uri()}"
    run(
        "soffice",
        profile,
        "--convert-to",
        "pdf",
        "--outdir",
        file.parent,
        file.with_suffix(".fodt"),
    )


def chromium(parts, file):
    page = file.with_suffix(".html")
    page.write_text(PANELS + "".join(f"<{tag}>{text}</{tag}>" for tag, text in parts))
    quiet = ("--no-sandbox", "--disable-background-networking", "--disable-component-update")
    profile = f"--user-data-dir={file.parent / 'browser'}"
    run("chromium", "--headless", *quiet, profile, f"--print-to-pdf={file}", page.as_uri())


def reportlab(parts, file):
    styles = getSampleStyleSheet()
    named = {"h1": styles["Title"], "h2": styles["Heading3"], "p": styles["BodyText"]}

    def footer(canvas, document):
        canvas.drawString(40, 25, f"{document.page} | Visitor information")

    frames = [Frame(40 + 260 * at, 50, 255, 740) for at in range(2)]
    document = BaseDocTemplate(
        str(file), pageTemplates=[PageTemplate(frames=frames, onPage=footer)]
    )
    document.build([Paragraph(text, named[tag]) for tag, text in parts])


def wrapped_text(parts, file):
    paragraphs = (textwrap.fill(html.unescape(text), 72) for _, text in parts)
    file.write_text("\n\n".join(paragraphs), newline="\r\n")


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def article_in(file, surroundings):
    return read_file(file, Listing(file.stem), surroundings).records[0]


def parts_of(article):
    """With a heading over every third paragraph."""
    parts, expected = [("h1", article.name)], []
    for at, prose in enumerate(article.passages):
        if at % 3 == 0:
            heading = f"About {max(prose.text.split(), key=lambda w: len(w) * w.isalpha())}"
            parts.append(("h2", heading))
        parts.append(("p", html.escape(prose.text)))
        expected.append((prose.text, heading))
    return parts, expected


def main(files):
    surroundings = Assembly(Paths.resolve()).surroundings
    totals = defaultdict(Counter)
    makers = {libreoffice: ".pdf", chromium: ".pdf", reportlab: ".pdf", wrapped_text: ".txt"}
    with TemporaryDirectory() as folder:
        for file in files:
            original = article_in(file, surroundings)
            parts, expected = parts_of(original)
            for make, ending in makers.items():
                make(parts, made := Path(folder, f"{file.stem}-{make.__name__}{ending}"))
                started = time.process_time()
                article = article_in(made, surroundings)
                found = [(each.text, each.heading) for each in article.passages]
                ours, theirs = (" ".join(t for t, _ in each).split() for each in (expected, found))
                totals[make.__name__].update(
                    paragraphs=len(expected),
                    whole=len(set(expected) & set(found)),
                    words=len(ours),
                    slips=Indel.distance(ours, theirs),
                    titles=int(article.name == original.name),
                    seconds=time.process_time() - started,
                )
    for tool, total in totals.items():
        print(
            f"{tool:13} {total['whole']} of {total['paragraphs']} paragraphs exact, with heading;"
            f" {total['slips']} words lost or added in {total['words']:,};"
            f" {total['titles']} of {len(files)} titles; {total['seconds']:.1f} s"
        )


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
