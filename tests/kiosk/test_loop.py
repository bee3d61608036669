import socket

from gpiozero.pins.mock import MockFactory

from firmware_app.hardware.button import GpioButton, SimulatedButton
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.hardware.microphone import PortAudioMicrophone, SimulatedMicrophone
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.watchdog import Watchdog


def test_a_pin_and_a_real_microphone_give_live_text_and_then_the_answer(
    desk, say, virtual_microphone, until
):
    factory, display = MockFactory(), SimulatedDisplay((320, 240))
    microphone = PortAudioMicrophone("")
    speech = say("Hello, could you please tell me, what is the capital of Australia?")
    with Kiosk(desk, GpioButton(17, factory), microphone, display) as kiosk:
        until(lambda: len(microphone.read()))
        until(lambda: "Hold the button" in display.text, kiosk.step)

        factory.pin(17).drive_low()
        player, shown = virtual_microphone.play(speech), []
        until(
            lambda: player.poll() is not None and "Australia" in display.text,
            lambda: (kiosk.step(), shown.append(display.text)),
        )
        assert any("please" in text and "Australia" not in text for text in shown)
        assert not any("Canberra" in text for text in shown)

        factory.pin(17).drive_high()
        until(lambda: "Canberra" in display.text, kiosk.step)
        assert display.image.size == (320, 240)

        virtual_microphone.unplug()
        until(lambda: "microphone" in display.text, kiosk.step)
        virtual_microphone.plug_in()
        until(lambda: "Hold the button" in display.text, kiosk.step)


def test_a_failed_write_to_the_display_is_tried_again(desk, until, caplog):
    class LooseWire(SimulatedDisplay):
        failed = False

        def show(self, image, text):
            if not self.failed:
                self.failed = True
                raise OSError("Remote I/O error")
            super().show(image, text)

    display = LooseWire((320, 240))
    with Kiosk(desk, SimulatedButton(), SimulatedMicrophone(), display) as kiosk:
        until(lambda: display.text, kiosk.step)
    assert "display is not working: Remote I/O error" in caplog.text


def test_systemd_is_told_that_the_kiosk_is_ready_and_alive(tmp_path_factory, monkeypatch):
    address = str(tmp_path_factory.mktemp("notify") / "s")
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        Watchdog().ping(1)
        assert systemd.recv(100, socket.MSG_DONTWAIT).split() == [b"READY=1", b"WATCHDOG=1"]
