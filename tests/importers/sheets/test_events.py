from datetime import datetime

import pytest

from firmware_app.messages import GuidepostError


def test_a_date_that_reads_two_ways_stops_the_import_until_the_order_is_given(read):
    text = "Event,Start date,End date\nFair,03/04/2030,03/05/2030\n"
    with pytest.raises(GuidepostError, match=r"row 2 \('03/04/2030'\).*--dates"):
        read(text)
    (fair,) = read(text, dates="month-first").records
    assert fair.times == [(datetime(2030, 3, 4), datetime(2030, 3, 6))]
