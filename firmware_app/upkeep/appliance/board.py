"""A Raspberry Pi's boot settings: the buses, the console and the hardware watchdog."""

import re
from pathlib import Path

from firmware_app.messages import GuidepostError
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import SYSTEMD_DIR
from firmware_app.upkeep.appliance.system import System

_CONFIG = "boot/firmware/config.txt"
_KERNEL_OPTIONS = "boot/firmware/cmdline.txt"
_OPTIONS_BEFORE = "boot/firmware/cmdline.before-guidepost"
_BUSES = """
# guidepost: begin
[all]
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
dtparam=spi=on
# guidepost: end
"""
_OUR_BLOCK = re.compile(r"\r?\n# guidepost: begin.*?# guidepost: end\r?\n?", re.DOTALL)
# The kernel's messages and the cursor would be drawn over the kiosk's screens.
_QUIET_CONSOLE = ["console=tty3", "vt.global_cursor_default=0"]
_CONSOLE_OPTION = re.compile(r"console=tty\d+|vt\.global_cursor_default=.*")
_LOGIN_PROMPT = "getty@tty1.service"
_DROP_INS = {
    "etc/modules-load.d/guidepost.conf": "modules.conf",
    "etc/systemd/system.conf.d/guidepost.conf": "watchdog.conf",
}


def prepare_board(system: System) -> bool:
    """Returns whether a reboot is needed. Leaves any other computer as it is."""
    config, options, before = (system.root / f for f in (_CONFIG, _KERNEL_OPTIONS, _OPTIONS_BEFORE))
    if not config.exists():
        return False
    if not before.exists():
        _write(before, _read(options))
    changes = [
        _write(config, text if _BUSES in (text := _read(config)) else _plain(text) + _BUSES),
        _set_console(options, _QUIET_CONSOLE),
        *(_write(system.root / to, _read(SYSTEMD_DIR / name)) for to, name in _DROP_INS.items()),
    ]
    system.systemctl("mask", _LOGIN_PROMPT)
    return any(changes)


def restore_board(system: System) -> None:
    """Takes back only what `prepare_board` did. Other changes since then are kept."""
    config, options, before = (system.root / f for f in (_CONFIG, _KERNEL_OPTIONS, _OPTIONS_BEFORE))
    if not before.exists():
        return
    _write(config, _plain(_read(config)))
    _set_console(options, list(filter(_CONSOLE_OPTION.fullmatch, _read(before).split())))
    for place in _DROP_INS:
        (system.root / place).unlink(missing_ok=True)
    system.systemctl("unmask", _LOGIN_PROMPT)
    before.unlink()


def is_overlaid(root: Path) -> bool:
    booted_with = root / "proc/cmdline"
    return booted_with.exists() and "overlayroot=tmpfs" in _read(booted_with)


def refuse_a_read_only_root(system: System) -> None:
    """Under the overlay, everything would seem to work until the next reboot."""
    if is_overlaid(system.root):
        raise GuidepostError(
            "The root is read-only, so this would be lost at the next boot. "
            "Take overlayroot out of /boot/firmware/cmdline.txt, reboot, and run this again."
        )


def _plain(config: str) -> str:
    """The block begins with a line end, which a line that follows it still needs."""
    return _OUR_BLOCK.sub(lambda block: "\n" if config[block.end() :] else "", config)


def _set_console(options: Path, console: list[str]) -> bool:
    """Where the old console option stood, since the kernel heeds their order."""
    words = _read(options).split()
    kept = [word for word in words if not _CONSOLE_OPTION.fullmatch(word)]
    place = next((n for n, word in enumerate(words) if word not in kept), len(kept))
    return _write(options, " ".join([*kept[:place], *console, *kept[place:]]) + "\n")


def _read(file: Path) -> str:
    return file.read_bytes().decode("latin-1")  # any bytes, so that they go back unchanged


def _write(file: Path, text: str) -> bool:
    if file.exists() and _read(file) == text:
        return False
    with replacing(file) as draft:
        draft.write_bytes(text.encode("latin-1"))
    return True
