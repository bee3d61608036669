from datetime import date, timedelta

import pytest

from firmware_app.guide.log import BATCH, KEPT_FOR, MOST_BYTES, QuestionLog, log_file, unanswered

DAY = date(2027, 3, 10)


@pytest.fixture
def log(new_home):
    new_home.home.mkdir()
    return QuestionLog(new_home)


def logged(paths, day=DAY):
    return [each.question for each in unanswered(paths, frozenset(), day)]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("call me on +358 (40) 123-4567 please", "call me on +# please"),
        ("I am 47 and in room 12b", "I am # and in room #b"),
        ("my pin is Four, seven one one", "my pin is #"),
        ("write to ann@example.org now", "write to # now"),
        ("which one is often open", "which one is often open"),
    ],
)
def test_numbers_and_addresses_never_reach_the_disk(log, new_home, said, kept):
    log.note(said)
    log.write(DAY)
    assert log_file(new_home).read_text() == f'["2027-03-10", "{kept}"]\n'


def test_questions_wait_for_a_full_batch_or_for_its_time(log, new_home, monkeypatch):
    log.write(DAY)
    for _ in range(BATCH):
        assert not log.due(DAY)
        log.note("who won")
    assert log.due(DAY) and not log_file(new_home).exists()
    log.write(DAY)
    log.note("who lost")
    assert not log.due(DAY)
    monkeypatch.setattr("firmware_app.guide.log.BATCH_S", 0)
    assert log.due(DAY)


def test_old_questions_leave_the_disk_though_no_new_one_comes(log, new_home):
    log.note("who won")
    log.write(DAY)
    log.write(DAY + KEPT_FOR)
    assert logged(new_home) == ["who won"]
    later = DAY + KEPT_FOR + timedelta(1)
    assert log.due(later)
    log.write(later)
    assert log_file(new_home).read_bytes() == b""


def test_the_file_is_capped_and_keeps_the_latest(log, new_home):
    for _ in range(4):
        for _ in range(400):
            log.note("long " * 100)
        log.note("the latest")
        log.write(DAY)
        assert log_file(new_home).stat().st_size <= MOST_BYTES
    assert log_file(new_home).read_text().endswith('"the latest"]\n')


def test_a_torn_line_and_a_failed_write_lose_no_other_question(log, new_home):
    log.note("who won")
    log_file(new_home).mkdir()
    with pytest.raises(IsADirectoryError):
        log.write(DAY)
    log_file(new_home).rmdir()
    log_file(new_home).write_text('["2027-03-09", "who lost"]\n["2027-03-09", "wh')
    log.write(DAY)
    assert logged(new_home) == ["who won", "who lost"]
