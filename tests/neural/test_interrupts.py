import pytest

from firmware_app.neural.interrupts import Interrupt


def test_a_fired_interrupt_stops_only_the_work_that_it_guards(guide, say, capfd):
    samples, interrupt = say("Where is the nearest pharmacy?"), Interrupt()
    assert interrupt.guard(lambda: guide.recogniser.transcribe(samples))
    interrupt.fire()
    with pytest.raises(Exception, match="terminate"):
        interrupt.guard(lambda: guide.recogniser.transcribe(samples))
    assert "pharmacy" in guide.recogniser.transcribe(samples)
    assert not capfd.readouterr().err
