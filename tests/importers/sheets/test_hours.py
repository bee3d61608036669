import random
from datetime import date, datetime, timedelta

import pytest
from opening_hours import OpeningHours, validate

from firmware_app.importers.sheets.dates import DAY_FIRST, MONTH_FIRST, read_date
from firmware_app.importers.sheets.hours import hours_with, notation
from firmware_app.importers.sheets.positions import pair

DAYS = [
    "Mon Tue Wed Thu Fri Sat Sun",
    "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "lunes martes miércoles jueves viernes sábado domingo",
    "lunedì martedì mercoledì giovedì venerdì sabato domenica",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mon-Fri 9-5", "Mo-Fr 09:00-17:00"),
        ("daily 10am-6pm", "10:00-18:00"),
        ("6 h - 1 h", "06:00-01:00"),
        ("So-Do 11-23 Uhr", "Mo-Th,Su 11:00-23:00"),
        ("10-5, closed Mondays", "Tu-Su 10:00-17:00"),
        ("Mon-Fri 9-12, 2-5", "Mo-Fr 09:00-12:00,14:00-17:00"),
        ("Apr-Oct daily 10-6", "Apr-Oct 10:00-18:00"),
        ("by appointment", '"by appointment"'),
        ("Fri 8pm-late", '"Fri 8pm-late"'),
        ("closed Mondays", '"closed Mondays"'),
        ("6-10", '"6-10"'),
    ],
)
def test_typed_hours_are_converted_or_else_quoted(typed, meant):
    assert hours_with(typed) == meant


def test_a_remark_narrows_the_hours_or_keeps_them_as_written():
    assert hours_with("10-4", "weekends only") == "Sa-Su 10:00-16:00"
    assert hours_with("10-4", "summer only") == '"10-4 (summer only)"'
    assert hours_with("10-4", "nice view") == "10:00-16:00"


def test_any_run_of_days_in_any_language_opens_on_just_those_days():
    chance = random.Random(1)
    for _ in range(200):
        names, first, length = (
            chance.choice(DAYS).split(),
            chance.randrange(7),
            chance.randint(1, 6),
        )
        typed = f"{names[first]} - {names[(first + length) % 7]} {chance.randint(8, 11)}:30-18:00"
        hours = OpeningHours(notation(typed))
        for day in range(7):
            noon = datetime(2027, 3, 1 + day, 12)
            assert hours.is_open(noon) == ((day - first) % 7 <= length), typed


def test_any_jumble_gives_valid_notation_or_none_and_never_crashes_a_parser():
    chance = random.Random(2)
    pieces = "Mon Fr - to , ; 9 17 24 5pm 10:30 closed daily except Apr Oct PH noon h / 2027 ° ."
    for _ in range(3000):
        text = " ".join(chance.choices(pieces.split(), k=chance.randint(1, 7)))
        assert (hours := notation(text)) is None or validate(hours), text
        assert (dated := read_date(text)) is None or dated.first.year > 1900
        assert (point := pair(text)) is None or len(point) == 2


def test_any_date_is_read_back_from_any_spelling():
    chance = random.Random(3)
    forms = ["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%y", "%d %B %Y", "%a %d %b %Y", "%B %d, %Y"]
    for _ in range(300):
        day = date(2026, 1, 1) + timedelta(chance.randrange(2000))
        assert read_date(day.strftime(chance.choice(forms)), DAY_FIRST).first == day
        assert read_date(f"{day:%m/%d/%Y}", MONTH_FIRST).first == day


def test_any_position_is_read_back_from_one_cell():
    chance = random.Random(4)
    for _ in range(300):
        lat, lon = round(chance.uniform(-80, 80), 4), round(chance.uniform(-179, 179), 4)
        text = f"{lat:.4f}{chance.choice([',', ', ', ' ', ';'])}{lon:.4f}"
        for cell in (text, text.replace(".", ","), f"POINT({lon} {lat})"):
            assert pair(cell) == pytest.approx((lat, lon)), cell
