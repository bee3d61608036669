import pytest

from firmware_app.upkeep.appliance.board import prepare_board, restore_board

OPTIONS = "console=serial0,115200 console=tty1 root=PARTUUID=02 rootwait\n"


def boot_files(system, config):
    (boot := system.root / "boot/firmware").mkdir(parents=True)
    (boot / "config.txt").write_bytes(config)
    (boot / "cmdline.txt").write_text(OPTIONS)
    return boot / "config.txt", boot / "cmdline.txt"


def files_of(system):
    return {file: file.read_bytes() for file in system.root.rglob("*") if file.is_file()}


@pytest.mark.parametrize("text", [b"[cm5]\ndtoverlay=dwc2\n", b"# caf\xe9\r\n[pi4]\r\narm_boost=1"])
def test_the_buses_and_console_are_set_once_and_put_back_byte_for_byte(system, text):
    config, options = boot_files(system, text)
    before = files_of(system)
    assert prepare_board(system)
    for_every_model = config.read_bytes().rpartition(b"\n[all]\n")[2].split()
    assert {b"dtparam=i2c_arm=on", b"dtparam=spi=on"} <= set(for_every_model)
    assert options.read_text() == OPTIONS.replace("tty1", "tty3 vt.global_cursor_default=0")
    assert not prepare_board(system)
    restore_board(system)
    assert files_of(system) == before
    assert system.done[-2:] == ["mask getty@tty1.service", "unmask getty@tty1.service"]


def test_what_an_operator_added_later_outlasts_a_repeat_and_an_undo(system):
    config, options = boot_files(system, b"arm_boost=1\n")
    prepare_board(system)
    config.write_text(config.read_text() + "dtoverlay=i2c-rtc,ds3231\n")
    options.write_text(options.read_text().strip() + " quiet\n")
    assert not prepare_board(system)
    restore_board(system)
    assert config.read_text().split() == ["arm_boost=1", "dtoverlay=i2c-rtc,ds3231"]
    assert options.read_text() == OPTIONS.strip() + " quiet\n"


def test_a_later_line_is_not_joined_to_one_that_had_no_line_end(system):
    config, _ = boot_files(system, b"arm_boost=1")
    prepare_board(system)
    config.write_text(config.read_text() + "gpu_mem=16\n")
    restore_board(system)
    assert config.read_text().split() == ["arm_boost=1", "gpu_mem=16"]


def test_another_computer_is_left_as_it_is(system):
    assert not prepare_board(system)
    restore_board(system)
    assert not system.root.exists()
    assert not system.done
