import textwrap
import zipfile
from io import BytesIO

import pytest

from firmware_app.messages import GuidepostError

STORY = (
    "The well-known keep was built in 1342 by Sir Aldous Fenwick, who wanted to guard the river"
    " crossing. It fell into ruin after the siege, and the town's café opened there in 1921."
)
MARKDOWN = f"""# Wrenholt Castle

{STORY}

## Tickets

Your ticket includes:

- the great hall
- the gardens

| Ticket | Summer | Winter |
|--------|--------|--------|
| Adult  | £12    | £8     |
"""
PAGE = f"""<html><head><title>Wrenholt Castle | Visit Marsby</title><script>var a = 1</script>
<body class="has-sidebar"><div id="cookieNotice"><p>We value your privacy.</p></div>
<nav>Menu</nav><ul><li><a href="/">Home</a><li><a href="/see">What to see</a></ul>
<div><h1>Wrenholt Castle</h1><p>{STORY}<p hidden>Loading.
<h2>Tickets</h2><p>Your ticket includes:<ul><li>the great hall<li>the <a href="/g">gardens</a></ul>
<table><tr><th>Ticket<th>Summer<th>Winter<tr><td>Adult<td>£12<td>£8</table>
<h2>Related pages</h2><p><a href="/abbey">The abbey</a></div><footer>Marsby Council</footer>"""
EXPECTED = [
    ("", STORY),
    ("Tickets", "Your ticket includes: the great hall; the gardens."),
    ("Tickets", "Adult: Summer £12; Winter £8."),
]


def passages(dataset):
    return [(each.heading, each.text) for each in dataset.records[0].passages]


def answers(dataset):
    found = (each for each in dataset.records if each.kind == "answer")
    return [(*each.values("question"), *each.values("answer")) for each in found]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.md", MARKDOWN), ("a.txt", MARKDOWN.replace("# ", "").replace("#", "")), ("a.html", PAGE)],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("width", [40, 72, 999])
def test_a_document_reads_the_same_however_it_was_saved(read, name, text, encoding, width):
    saved = text.replace(STORY, textwrap.fill(STORY, width)).replace("\n", "\r\n")
    dataset = read(saved.encode(encoding), name)
    assert [(each.kind, each.name) for each in dataset.records] == [("article", "Wrenholt Castle")]
    assert passages(dataset) == EXPECTED


def test_text_without_blank_lines_keeps_its_paragraphs(read):
    text = f"{textwrap.fill(STORY, 70)}\n" * 2
    assert passages(read(text, "a.txt")) == [("", STORY)] * 2


def test_a_word_file_gives_its_paragraphs(read):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    heading = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'
    body = f"<w:p>{heading}<w:r><w:t>The keep</w:t></w:r></w:p>"
    body += f"<w:p><w:r><w:t>{STORY}</w:t></w:r></w:p>"
    with zipfile.ZipFile(file := BytesIO(), "w") as packed:
        xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        packed.writestr("word/document.xml", xml)
    dataset = read(file.getvalue(), "a.docx")
    assert (dataset.records[0].name, passages(dataset)) == ("The keep", [("", STORY)])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "## Is it free?\nYes, always.\n\n## Can I swim?\nNo, never."),
        ("a.md", "**Is it free?** Yes, always.\n\n**Can I swim?**\nNo, never."),
        ("a.md", "Question|Answer\n-|-\nIs it free?|Yes, always.\nCan I swim?|No, never."),
        ("a.txt", "Q: Is it free\nA: Yes, always.\nQ: Can I swim?\nA: No, never."),
        ("a.txt", "1. Is it free?\nYes, always.\n\n2. Can I swim?\nNo, never."),
        ("a.txt", "Is it free? Yes, always.\n\nCan I swim? No, never."),
        ("a.html", "<dl><dt>Is it free?<dd>Yes, always.<dt>Can I swim?<dd>No, never.</dl>"),
        ("a.html", "<button>Is it free?</button><p hidden>Yes, always.</p>"
            "<details><summary>Can I swim?</summary>No, never."),
    ],
)  # fmt: skip
def test_questions_and_answers_become_the_operators_answers(read, name, text):
    expected = [("Is it free?", "Yes, always."), ("Can I swim?", "No, never.")]
    assert answers(read(text, name)) == expected


def test_a_rhetorical_question_stays_a_heading(read):
    dataset = read(f"{MARKDOWN}\n## Did you know?\nThe well is deep.", "a.md")
    assert not answers(dataset)
    assert passages(dataset)[-1] == ("Did you know?", "The well is deep.")


def test_an_inner_list_and_a_spanning_cell_can_be_read_alone(read):
    text = (
        "<ul><li>Buses<ul><li>Number 4 goes north.</ul></ul>"
        "<table><tr><td rowspan=2>Ferry<td>09:00<tr><td>15:00</table>"
    )
    told = [text for _, text in passages(read(text, "a.html"))]
    assert told == ["Buses: Number 4 goes north.", "Ferry: 09:00.", "Ferry: 15:00."]


def test_wikivoyage_gives_whole_paragraphs_under_their_headings(read):
    text = f"'''Marsby''' is a town.\n==See==\n===Castles===\n{textwrap.fill(STORY, 70)}\n"
    dataset = read(text, "a.wikitext")
    assert dataset.records[0].name == "Marsby"
    assert passages(dataset) == [("", "Marsby is a town."), ("See, Castles", STORY)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", "\n\n", "has no text"),
        ("a.html", "<script>render()</script><div id=app></div>", "has no text"),
        ("a.html", "<div>" * 3000 + "Deep.", "nested too deeply"),
        ("a.txt", b"\x00\x01\x02", "is not text"),
        ("a.docx", "not a zip", "is damaged"),
    ],
    ids=["empty", "scripted", "nested", "binary", "damaged"],
)
def test_a_document_that_cannot_be_read_says_why(read, name, content, cause):
    with pytest.raises(GuidepostError, match=cause):
        read(content, name)


@pytest.mark.parametrize("header", ["", "<tr><td>Question<td>Answer", "<tr><th>Frage<th>Antwort"])
def test_a_table_of_questions_gives_answers_however_it_is_headed(read, header):
    page = f"<table>{header}<tr><td>Can I swim?<td>No.<tr><td>Can I fish?<td>Yes.</table>"
    found = [(*e.values("question"), *e.values("answer")) for e in read(page, "a.html").records]
    assert found == [("Can I swim?", "No."), ("Can I fish?", "Yes.")]


def test_a_heading_pasted_with_a_no_break_space_is_a_heading(read):
    assert read("#\xa0Wrenholt\n\nIt is old.", "a.md").records[0].name == "Wrenholt"


def test_a_sheet_saved_as_text_is_pointed_out(read):
    assert ".tsv" in read("Name\tLat\tLon\nFoo\t60.1\t24.9", "a.txt").problems[0]
