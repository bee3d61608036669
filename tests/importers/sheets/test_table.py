import pytest

from firmware_app.messages import GuidepostError


def test_private_columns_are_not_kept(read):
    text = "Name,Phone,Owner,Contact phone,Rota,Dogs\nFoo,09 555 0101,Ann,09 555 0102,a@b.fi,Oui\n"
    assert set(read(text).records[0].facts) == {"phone", "category", "column:dogs"}


def test_a_past_date_beside_opening_hours_does_not_make_a_place_an_event(read):
    (place,) = read("Museum,Opening hours,Date\nFoo House,10-5,2020-01-31\n").records
    assert (place.kind, place.values("category")[0]) == ("venue", "museum")


@pytest.mark.parametrize(
    "text",
    [
        "Foo Museum,Museum,60.17,24.95\nBar,Cafe,60.18,24.95",
        "Where is the loo?,Here\nAny wifi?,Yes",
    ],
)
def test_a_sheet_with_no_header_is_refused(read, text):
    with pytest.raises(GuidepostError, match="no header"):
        read(text)


def test_a_first_row_that_starts_like_the_header_is_still_a_row(read):
    text = "Toilet,Name,Lat,Lon\nToilet,Quay,60.17,24.95\nToilet,Mill,60.18,24.96\n"
    assert [each.name for each in read(text).records] == ["Quay", "Mill"]
