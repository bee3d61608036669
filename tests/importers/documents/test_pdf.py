from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from firmware_app.messages import GuidepostError

LEFT = [
    "The castle was built by a well-",
    "known mason, and its mag-",
    "nificent hall was the pride of",
]
RIGHT = ["the whole county until the fire.", None, "Nothing is left of the chapel."]
JOINED = (
    "The castle was built by a well-known mason, and its magnificent hall was the pride of the"
    " whole county until the fire."
)


def pdf(*pages, **options):
    canvas = Canvas(file := BytesIO(), **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def write(canvas, x, y, lines, font=("Helvetica", 10)):
    canvas.setFont(*font)
    for at, line in enumerate(lines):
        canvas.drawString(x, y - 12 * at, line or "")


def margins(canvas):
    write(canvas, 50, 810, ["Visit Marsby"])
    write(canvas, 290, 30, [f"Page {canvas.getPageNumber()}"])


def columns(canvas):
    margins(canvas)
    write(canvas, 220, 730, RIGHT)  # the file's order is not the reader's
    write(canvas, 50, 730, LEFT)
    write(canvas, 50, 765, ["A walk round Wrenholt Castle"], ("Helvetica", 22))


def prices(canvas):
    margins(canvas)
    write(canvas, 50, 760, ["Tickets"], ("Helvetica-Bold", 13))
    for x, cells in ((50, "Ticket Adult Child"), (150, "Summer £12 £5"), (250, "Winter £8 Free")):
        write(canvas, x, 740, cells.split())


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (60, 80), 200)), 0, 0, 595, 842)
    write(canvas, 400, 20, ["Scanned with an app"])


def sideways(canvas):
    canvas.translate(800, 0)
    canvas.rotate(90)
    write(canvas, 50, 600, [*LEFT, RIGHT[0]])


def test_a_leaflet_is_read_in_order_without_its_running_heads(read):
    (article,) = read(pdf(columns, prices), "a.pdf").records
    assert article.name == "A walk round Wrenholt Castle"
    assert [(each.heading, each.text) for each in article.passages] == [
        ("", JOINED),
        ("", "Nothing is left of the chapel."),
        ("Tickets", "Adult: Summer £12; Winter £8."),
        ("Tickets", "Child: Summer £5; Winter Free."),
    ]


def test_a_panel_on_its_side_is_read(read):
    assert [each.text for each in read(pdf(sideways), "a.pdf").records[0].passages] == [JOINED]


def test_a_scanned_page_among_others_is_reported(read):
    (problem,) = read(pdf(columns, scan), "a.pdf").problems
    assert "page 2: only a picture or a scan" in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(scan), "no text in it: it seems to be scanned"),
        (pdf(columns, encrypt="secret"), "is encrypted"),
        (pdf(columns)[:300], "is damaged"),
        (b"", "is damaged"),
    ],
    ids=["scanned", "encrypted", "cut short", "empty"],
)
def test_a_pdf_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(GuidepostError, match=cause):
        read(content, "a.pdf")
