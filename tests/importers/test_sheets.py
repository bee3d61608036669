import io
import json
import zipfile
from datetime import datetime

import pytest

from firmware_app.importers.joining import join
from firmware_app.importers.osm.sights import add_english_name, sharpened
from firmware_app.knowledge.records import Record
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR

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
        ("a.ods", ods({"Places": ROWS, "Notes": [["Name", "Description"], ["Lat", "North"]]})),
    ],
    ids=range(7),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name, content):
    (place,) = read(content, name).records
    assert (place.name, place.point) == ("Café Örn", (60.17, 24.95))
    assert place.values("hours") == ["Mo-Fr 09:00-17:00"]
    assert place.values("category")[0] == "cafe"


def test_a_ruined_phone_is_unknown_and_reported_with_its_row(read):
    dataset = read("Name,Phone\nFoo,3.53E+12\nBar,35340445325\n")
    assert [each.values("phone") for each in dataset.records] == [[], ["+353 404 45325"]]
    assert "list.csv, row 2 ('3.53E+12')" in dataset.problems[0]


def test_private_columns_are_not_kept(read):
    text = "Name,Phone,Owner,Contact phone,Rota,Dogs\nFoo,09 555 0101,Ann,09 555 0102,a@b.fi,Oui\n"
    assert set(read(text).records[0].facts) == {"phone", "category", "column:dogs"}


def test_a_place_with_every_tag_is_none_of_them(read):
    text = 'Name,Tags\nFoo Island,"Restaurant,Shopping,Castle,Sailing,Walking"\n'
    text += 'Foo Castle,"Cafe,Castle"'
    assert [each.values("category")[0] for each in read(text).records] == ["attraction", "castle"]


def test_a_date_that_reads_two_ways_stops_the_import_until_the_order_is_given(read):
    text = "Event,Start date,End date\nFair,03/04/2030,03/05/2030\n"
    with pytest.raises(GuidepostError, match=r"row 2 \('03/04/2030'\).*--dates"):
        read(text)
    (fair,) = read(text, dates="month-first").records
    assert fair.times == [(datetime(2030, 3, 4), datetime(2030, 3, 6))]


def test_a_past_date_beside_opening_hours_does_not_make_a_place_an_event(read):
    (place,) = read("Museum,Opening hours,Date\nFoo House,10-5,2020-01-31\n").records
    assert (place.kind, place.values("category")[0]) == ("venue", "museum")


def test_a_calendar_repeats_but_for_its_exceptions_and_ends_exclusively(read):
    stories, regatta = read((KB_DIR / "examples/calendar.ics").read_bytes(), "a.ics").records
    assert [starts.day for starts, _ in stories.times] == [2, 23]
    assert regatta.times == [(datetime(2030, 6, 1), datetime(2030, 6, 3))]


def test_an_endless_repeat_in_a_dead_calendar_ends_and_is_reported(read):
    lines = "BEGIN:VCALENDAR BEGIN:VEVENT UID:a DTSTAMP:20150101T000000Z DTSTART:20150103T100000"
    rest = " RRULE:FREQ=WEEKLY SUMMARY:Market END:VEVENT END:VCALENDAR"
    dataset = read((lines + rest).replace(" ", "\n"), "a.ics")
    assert dataset.records[0].times[-1][0].year < 2018
    assert "repeats for ever" in dataset.problems[0]


def test_an_article_gives_places_and_passages(read):
    text = "'''Foo''' lies on the [[Baltic Sea|Baltic]], {{km|40}} from anywhere else.\n"
    place, article = read(text + "* {{eat|name=Zum Örn|lat=60.1|long=24.9}}", "a.wikitext").records
    assert (place.name, place.values("category")) == ("Zum Örn", ["food"])
    assert article.passages[0].text == "Foo lies on the Baltic, 40 km from anywhere else."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", "[" * 5000, "nested"),
        ("a.csv", "Name\n" + "x\n" * 200_005, "over the limit"),
        ("a.csv", 'Name,Type\n"Foo,Cafe\nBar,Pub\n', "row 2: a quotation mark"),
        ("a.csv", "Foo,Bar\n1,2\n", "--map"),
        ("a.ods", ods({"Vast": [["x"]]}, 9000), "over the limit|not a readable"),
        ("a.xlsx", "not a workbook", "not a readable"),
    ],
    ids=range(6),
)
def test_an_unusable_file_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(GuidepostError, match=cause):
        read(content, name)


@pytest.mark.parametrize(
    ("other", "places"),
    [
        ("Foo Museum,Museum,60.1702", 1),
        ("Foo Museum,Bus stop,60.1702", 2),
        ("Foo Museum,Museum,60.19", 2),
        ("Bar Museum,Museum,60.17", 2),
    ],
)
def test_sources_merge_by_name_position_and_kind(read, other, places):
    rows = {"a.csv": "Foo Museum,Museum,60.17", "b.csv": other}
    datasets = [read(f"Name,Type,Lat,Lon\n{row},24.95", name) for name, row in rows.items()]
    assert sum(len(each.records) for each in join(datasets)) == places


@pytest.mark.parametrize(
    ("name", "english"), [("Alte Brücke", "old bridge"), ("Hauptbahnhof", "main station")]
)
def test_a_sight_named_in_everyday_words_gains_an_english_name(name, english):
    add_english_name(sight := Record("a:1", "venue", name).add("category", "sight"))
    assert sight.names[0].text == english


def test_a_name_sharpens_only_a_category_that_is_too_general():
    assert sharpened(["church"], "Cathédrale Saint-Foo")[0] == "cathedral"
    assert sharpened(["restaurant"], "Cathédrale Saint-Foo") == ["restaurant"]
    assert sharpened(["attraction"], "Jardin du Château")[0] == "garden"
