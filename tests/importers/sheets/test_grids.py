import io
import json
import zipfile

import pytest

from firmware_app.messages import GuidepostError

CLEAN = "Name,Type,Lat,Lon,Hours\nCafé Örn,Cafe,60.17,24.95,Mon-Fri 9-5\n"
ROWS = [["Name", "Type", "Lat", "Lon", "Hours"], ["Café Örn", "Cafe", 60.17, 24.95, "Mon-Fri 9-5"]]


def ods(sheets, repeated=1):
    """The least that makes an OpenDocument workbook."""
    cell = (
        f'<table:table-cell table:number-columns-repeated="{repeated}" office:value-type="string"'
    )
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(
            f'<table:table-row table:number-rows-repeated="{repeated}">'
            + "".join(f"{cell}><text:p>{each}</text:p></table:table-cell>" for each in row)
            + "</table:table-row>"
            for row in rows
        )
        + "</table:table>"
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN.encode("cp1252")),
        ("a.tsv", CLEAN.replace(",", "\t").encode("utf-16")),
        (
            "a.csv",
            "Liste\n\nNOM;Catégorie;Latitude;Longitude;Horaires\n"
            "Café Örn;Café;60,17;24,95;lun-ven 9h-17h",
        ),
        (
            "a.csv",
            'Bezeichnung,Art,Koordinaten,Öffnungszeiten\nCafé  Örn,Café,"24.95, 60.17",Mo-Fr 9-17',
        ),
        ("a.csv", "Nombre|Tipo|Latitud|Longitud|Horario\nCafé Örn|Cafetería|60.17|24.95|L-V 9-17"),
        ("a.json", json.dumps({"data": [dict(zip(*ROWS, strict=True))]})),
        ("a.jsonl", "{}\r" + json.dumps(dict(zip(*ROWS, strict=True)))),
        ("a.ods", ods({"Places": ROWS, "Notes": [["Name", "Description"], ["Lat", "North"]]})),
    ],
    ids=range(8),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name, content):
    (place,) = read(content, name).records
    assert (place.name, place.point) == ("Café Örn", (60.17, 24.95))
    assert place.values("hours") == ["Mo-Fr 09:00-17:00"]
    assert place.values("category")[0] == "cafe"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", "[" * 5000, "nested"),
        ("a.csv", "Name\n" + "x\n" * 200_005, "over the limit"),
        ("a.csv", 'Name,Type\n"Foo,Cafe\nBar,Pub\n', "row 2: a quotation mark"),
        ("a.csv", "Foo,Bar\n1,2\n", "--map"),
        ("a.ods", ods({"Vast": [["x"]]}, 9000), "over the limit|not a readable"),
        ("a.csv", "Name\nFoo\0", "line 2 has a NUL"),
        ("a.xlsx", "not a workbook", "not a readable"),
    ],
    ids=range(7),
)
def test_an_unusable_file_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(GuidepostError, match=cause):
        read(content, name)


def xlsx(rows, merged):
    """The least that makes an Excel workbook."""
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    ranges = "".join(f'<mergeCell ref="{each}"/>' for each in merged)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'.format
    parts = {
        "_rels/.rels": link(kind, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link(kind, "worksheet", "worksheets/a.xml"),
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{body}</sheetData>"
        f"<mergeCells>{ranges}</mergeCells></worksheet>",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_cell_merged_down_a_column_holds_for_each_row(read):
    rows = [["Name", "Status"], ["", "in 2027"], ["Foo", "Closed"], ["Bar", ""], ["Baz", ""]]
    places = read(xlsx(rows, ["A1:A2", "B3:B4"]), "a.xlsx").records
    closed = {each.name: "closed" in each.facts for each in places}
    assert closed == {"Foo": True, "Bar": True, "Baz": False}
