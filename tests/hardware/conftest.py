import pytest

from firmware_app.hardware.audio import process


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine must not pass for a stalled device. A test of a stall shortens the limit."""
    monkeypatch.setattr(process, "_START_S", 600)
    monkeypatch.setattr(process, "_STALL_S", dict.fromkeys(process._STALL_S, 600))
