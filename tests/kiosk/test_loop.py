import select
import socket
import threading
import time
from contextlib import closing

from gpiozero.pins.mock import MockFactory

from firmware_app.hardware.button import GpioButton, SimulatedButton
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.hardware.light import Signal
from firmware_app.hardware.microphone import PortAudioMicrophone, SimulatedMicrophone
from firmware_app.kiosk.interaction.states import Showing
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.parts import Parts
from firmware_app.screen.canvas import wording
from firmware_app.screen.screens import Screens

AUSTRALIA = "what is the capital of Australia?"


def test_a_pin_and_a_real_microphone_give_live_text_and_then_the_answer(
    answerer, say, virtual_microphone, until, monkeypatch
):
    monkeypatch.setattr("firmware_app.kiosk.interaction.machine.SILENT_S", 600)
    factory, display = MockFactory(), SimulatedDisplay((320, 240))
    microphone = PortAudioMicrophone("")
    parts = Parts(GpioButton(17, factory), microphone, display)
    with closing(parts), Kiosk(answerer, parts) as kiosk:
        until(lambda: len(microphone.read()))
        until(lambda: "Hold the button" in display.text, kiosk.step)

        factory.pin(17).drive_low()
        for words, shown in (("Could you please tell me,", "please"), (AUSTRALIA, "Australia")):
            with virtual_microphone.play(say(words)):
                until(lambda shown=shown: shown in display.text, kiosk.step)
        assert "Canberra" not in display.text

        factory.pin(17).drive_high()
        until(lambda: "Canberra" in display.text, kiosk.step)
        assert display.image.size == (320, 240)

        virtual_microphone.unplug()
        until(lambda: "microphone" in display.text, kiosk.step)
        virtual_microphone.plug_in()
        until(lambda: "Hold the button" in display.text, kiosk.step)


def answer(kiosk, until, question):
    kiosk.machine.ask(question, time.monotonic())
    until(lambda: isinstance(kiosk.machine.state, Showing), kiosk.step)


def test_a_reply_is_read_out_once_and_the_button_cuts_it_off_with_a_chime(kiosk, until):
    button, light, speaker = kiosk.parts.button, kiosk.parts.light, kiosk.parts.speaker
    answer(kiosk, until, "What is the capital of Peru?")
    kiosk.step()
    assert [reply.answer for reply in speaker.said] == ["Lima"]
    assert (speaker.busy, speaker.chimes, light.signal) == (True, 0, Signal.READY)
    button.set(True)
    kiosk.step()
    kiosk.step()
    assert (speaker.busy, speaker.chimes, light.signal) == (False, 1, Signal.LISTENING)


def test_a_tap_that_turns_the_page_stops_the_voice_and_makes_no_chime(answerer, until):
    parts = Parts(SimulatedButton(), SimulatedMicrophone(), SimulatedDisplay((128, 64)))
    with Kiosk(answerer, parts) as kiosk:
        answer(kiosk, until, "Which countries border China?")
        first, now = parts.display.text, time.monotonic()
        for down, after in ((True, 0), (False, 0.1)):
            parts.button.set(down)
            kiosk.turn(now + after)
    assert parts.display.text != first
    assert (parts.speaker.busy, parts.speaker.chimes, len(parts.speaker.said)) == (False, 0, 1)


def test_a_deserted_screen_fades_and_a_press_lights_it(kiosk, until):
    display, now = kiosk.parts.display, time.monotonic()
    kiosk.turn(now)
    bright = display.brightness
    kiosk._worker.refresh().future.result()
    kiosk.turn(now + 86_400)
    assert display.brightness != bright
    kiosk.parts.button.set(True)
    kiosk._worker.refresh().future.result()
    kiosk.turn(now + 86_401)
    assert display.brightness == bright


def test_the_idle_screen_suggests_what_the_sites_data_answers(kiosk, until):
    examples = kiosk.answerer.guide.examples(kiosk.answerer.situation(None))
    assert examples[0] not in wording()["idle"]["examples"]
    until(lambda: any(each in kiosk.parts.display.text for each in examples), kiosk.step)


def test_a_place_is_shown_with_its_sketch(kiosk, until):
    answer(kiosk, until, "Where is the Ateneum?")
    bare = Screens((320, 240)).reply(kiosk.machine.state.outcome.reply).frame()
    assert kiosk.parts.display.image.tobytes() != bare.image.tobytes()


def test_systemd_hears_from_the_loop_and_not_while_it_hangs(start, tmp_path_factory, monkeypatch):
    address = str(tmp_path_factory.mktemp("notify") / "s")
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setattr("firmware_app.kiosk.health.watchdog._PERIOD_S", 0)
    monkeypatch.setattr("firmware_app.kiosk.appliance.HUNG_S", 0.5)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        running = start()
        assert systemd.recv(100).split() == [b"READY=1", b"WATCHDOG=1", b"STATUS=Ready"]
        hanging, freed = threading.Event(), threading.Event()
        running.kiosk.on_audio = lambda _: (hanging.set(), freed.wait())
        hanging.wait()
        while select.select([systemd], [], [], 0)[0]:
            systemd.recv(100)
        running.until(lambda: running.status["state"] == "hung")
        pinged = select.select([systemd], [], [], 0)[0]
        freed.set()
        assert not pinged
        assert b"WATCHDOG=1" in systemd.recv(100)
