import random
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from firmware_app.messages import Reply, ReplyKind
from firmware_app.screen.canvas import Canvas, wording
from firmware_app.screen.screens import Screens

SIZES = [(128, 64), (320, 240), (800, 480)]
CAUSES = [cause for cause, words in wording()["fault"].items() if isinstance(words, list)]
every_size = pytest.mark.parametrize("size", SIZES, ids=str)


@pytest.fixture
def written(monkeypatch):
    """Each line that is set, once it is known to lie on its screen and clear of the others."""
    lines, write = [], Canvas.write

    def checked(canvas, x, y, texts, style, align=0):
        for text in filter(None, texts):
            left, right = (x + (side - align) * style.width(text) for side in (0, 1))
            middle, reach = y + style.line_height / 2, style.pixels * 0.45
            assert 0 <= left < right <= canvas.grid.width, text
            assert reach <= middle <= canvas.grid.height - reach, text
            for other, (its_left, its_right, its_middle), _ in vars(canvas).setdefault("set", []):
                overlaps = (
                    left < its_right and its_left < right and abs(middle - its_middle) < reach
                )
                assert not overlaps or text in other, (text, other)
            canvas.set.append((text, (left, right, middle), style))
            lines.append(text)
            y = write(canvas, x, y, [text], style, align)
        return y

    monkeypatch.setattr(Canvas, "write", checked)
    return lines


def all_frames(pages):
    return [pages.frame(page) for page in range(len(pages))]


@pytest.mark.parametrize("size", [*SIZES, (240, 320), (240, 240), (64, 128), (1280, 720)], ids=str)
def test_no_word_of_any_reply_is_lost_or_clipped(size, written, way):
    rng = random.Random(0)
    for _ in range(8):
        words = (f"q{number}x" for number in range(1000))

        def some(most, words=words):
            return " ".join(next(words) for _ in range(rng.randint(1, most)))

        texts = [some(12), some(150), *(some(3) for _ in range(rng.choice([0, 2, 5]))), some(25)]
        answer, detail, *choices, source = texts
        reply = Reply("what " * 9, rng.choice(list(ReplyKind)), answer, detail, source=source)
        reply = replace(reply, choices=tuple(choices), urgent=rng.random() < 0.2)
        written.clear()
        all_frames(Screens(size).reply(reply, rng.choice([None, way])))
        shown = "".join(written).replace(" ", "")
        assert [word for word in " ".join(texts).split() if word not in shown] == []


@every_size
def test_the_other_screens_fit_wherever_they_drift(size, written):
    screens, examples = Screens(size, tap=True), ("Where is the nearest pharmacy open now?",)
    for turn in range(9):
        screens.idle(turn, "hello guidepost", examples)
        for cause in CAUSES:
            screens.fault(cause, turn)
    screens.listening("one more word " * 30 + "last", 12)
    assert written[-1 - (size[1] > 64)].endswith("last")
    assert "pharmacy" in " ".join(written)
    assert "press the button" in " ".join(written)


@every_size
def test_screens_that_stand_for_long_keep_moving(size):
    screens = Screens(size)
    for draw in (
        lambda turn: screens.idle(turn, "", ("Same",)),
        lambda t: screens.fault("disk", t),
    ):
        frames = [draw(turn).image.tobytes() for turn in range(6)]
        assert all(one != other for one, other in combinations(frames, 2))


@every_size
def test_taps_reach_every_page_and_every_choice_and_come_round(size):
    labels = tuple(f"Place {letter}" for letter in "ABCDEFGH")
    pages = Screens(size).reply(Reply("", ReplyKind.ANSWER, "Many", "word " * 90, choices=labels))
    stops = [(0, None)]
    while (stop := pages.after(*stops[-1])) != stops[0]:
        stops.append(stop)
    assert [page for page, picked in stops if picked is None] == list(range(len(pages)))
    assert [picked for _, picked in stops if picked is not None] == list(range(len(labels)))
    for page, picked in stops:
        assert (
            picked is None or f"→{picked + 1}. {labels[picked]}" in pages.frame(page, picked).text
        )


@pytest.mark.parametrize("size", [(320, 240), (240, 320), (800, 480)], ids=str)
def test_the_invitation_to_choose_stands_over_the_choices_on_the_first_page(size):
    listed = "; ".join(f"The Old Harbour Inn {number} (90 m north-west)" for number in range(5))
    reply = Reply("", ReplyKind.ANSWER, "Inns", f"{listed}. Pick one.", choices=("Open", "Vegan"))
    first, *others = all_frames(Screens(size).reply(reply))
    assert "Inn 0" in first.text and "Pick one.\n1. Open\n2. Vegan" in first.text
    assert not any("Pick" in frame.text for frame in others)


def test_a_long_credit_takes_the_whole_footer_rather_than_a_page():
    source = "Harbour tables (model-compiled), 2026; The World Factbook, 2025; GeoNames, 2026"
    reply = Reply("", ReplyKind.ANSWER, "A country", "word " * 38, source=source)
    (only,) = all_frames(Screens((320, 240)).reply(reply))
    assert only.text.endswith(f"\n{source}")


def test_a_weeks_hours_have_a_line_each_where_there_is_room():
    days = [f"{day} 10:00 to 17:00" for day in ("Monday", "Tuesday", "Friday", "Sunday")]
    reply = Reply("", ReplyKind.ANSWER, "Open", f"Museum: {'; '.join(days)}.")
    lines = Screens((800, 480)).reply(reply).frame().text.splitlines()
    assert [line.rstrip(";.") for line in lines[-4:]] == days


def test_a_web_address_breaks_at_its_joints_and_keeps_its_full_stop(written):
    address = "http://www.tidewatermuseums.example/"
    Screens((320, 240)).reply(Reply("", ReplyKind.ANSWER, address, f"It is {address}.")).frame()
    assert sum("tidewatermuseums" in line for line in written) == 2
    assert "." not in written


def test_the_footer_says_what_a_tap_does():
    pages = Screens((320, 240)).reply(Reply("", ReplyKind.ANSWER, "Many", "word " * 70), back=True)
    hints = [frame.text.rpartition("\n")[2] for frame in all_frames(pages)]
    assert hints == ["1/2 Tap for more", "2/2 Tap to go back"]


@every_size
def test_what_was_heard_is_shown_without_its_abuse(size):
    said, screens = "fucking Scunthorpe", Screens(size)
    frames = all_frames(screens.reply(Reply(said, ReplyKind.UNKNOWN, "No")))
    for shown in (frames, [screens.listening(said, 0)], [screens.thinking(said)]):
        assert "f•••••• Scunthorpe" in " ".join(frame.text for frame in shown)


@every_size
def test_every_page_of_an_emergency_is_unlike_an_answer(size):
    calm = Reply("", ReplyKind.ANSWER, "Call 112 now", "word " * 60)
    ordinary = np.asarray(Screens(size).reply(calm).frame().image.convert("RGB"), int)
    for frame in all_frames(Screens(size).reply(replace(calm, urgent=True))):
        changed = np.abs(np.asarray(frame.image.convert("RGB"), int) - ordinary).max(axis=2) > 100
        assert changed.mean() > 0.6
        assert frame.text.startswith("EMERGENCY")


@every_size
def test_the_marked_words_are_highlighted_across_lines(size, written):
    marked = "12 very long winters of building by the people of the harbour"
    reply = Reply("", ReplyKind.ANSWER, "Long", f"In 1812 it ended, after {marked}.", marked=marked)
    all_frames(Screens(size).reply(reply))
    again = [line for before, line in pairwise(written) if line in before]
    assert " ".join(again) == marked


@every_size
def test_a_suggestion_never_costs_a_page(size):
    screens = Screens(size)
    for count in range(0, 60, 4):
        plain = Reply("", ReplyKind.ANSWER, "Yes", "word " * count)
        pages = screens.reply(replace(plain, suggestion="And then?"))
        assert len(pages) == len(screens.reply(plain))
        assert count or "Try “And then?”" in pages.frame().text


@every_size
@pytest.mark.parametrize("cause", ["disk", "database"])
def test_any_screen_can_warn_staff(size, cause):
    screens = Screens(size)
    frame = screens.reply(Reply("", ReplyKind.ANSWER, "Yes")).frame()
    for in_words in (True, False):
        flagged = screens.flagged(frame, cause, in_words)
        assert flagged.image != frame.image
        assert flagged.text == f"{frame.text}\n{wording()['fault'][cause][1]}"
