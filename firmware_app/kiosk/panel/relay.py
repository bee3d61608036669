"""One open page: screens go to it, and its presses, words and audio go to the kiosk."""

import base64
import json
import threading
from contextlib import closing, suppress

import numpy as np
import soxr
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection

from firmware_app.kiosk.control.client import Connection, NotRunningError
from firmware_app.kiosk.panel.rate_limit import RateLimit
from firmware_app.messages import SAMPLE_RATE, GuidepostError
from firmware_app.settings.paths import Paths
from firmware_app.speech.audio import LONGEST_QUESTION_S

_GONE = ConnectionClosed, GuidepostError, TimeoutError


class Relay:
    def __init__(self, paths: Paths, browser: ServerConnection, orders: RateLimit) -> None:
        self._paths, self._browser, self._orders = paths, browser, orders
        self._blocks = RateLimit(100, 50 * LONGEST_QUESTION_S)
        self._resampler: soxr.ResampleStream | None = None  # while the page's button is held

    def run(self) -> None:
        threading.Thread(target=self._send_screens, name="panel screens", daemon=True).start()
        with suppress(*_GONE), closing(Connection(self._paths)) as kiosk:
            try:
                for message in self._browser:
                    self._take(message, kiosk)
            finally:
                self._finish(kiosk)

    def _send_screens(self) -> None:
        with suppress(*_GONE), closing(Connection(self._paths)) as kiosk:
            serial = None
            while True:  # an unchanged screen is sent as its serial number alone
                scene = kiosk.request("screen", after=serial, panel=True)
                self._browser.send(json.dumps(scene))
                serial = scene["serial"]
        self._browser.close()

    def _take(self, message: str | bytes, kiosk: Connection) -> None:
        try:
            if not (self._blocks if isinstance(message, bytes) else self._orders).take():
                raise GuidepostError("That was too fast. Try again in a moment.")
            if isinstance(message, bytes):
                self._pass_on(message, kiosk)
            else:
                self._obey(json.loads(message), kiosk)
        except NotRunningError:
            raise
        except GuidepostError as error:
            self._browser.send(json.dumps({"error": str(error)}))
        except (ValueError, RecursionError):
            self._browser.send(json.dumps({"error": "The panel does not understand that."}))

    def _obey(self, order: object, kiosk: Connection) -> None:
        match order:
            case {"do": "ask", "text": str(text)}:
                kiosk.request("ask", text=text)
            case {"do": "choose", "index": int(index)}:
                kiosk.request("choose", index=index)
            case {"do": "tap"}:
                kiosk.request("tap")
            case {"do": "listen", "rate": int(rate)} if 8000 <= rate <= 192_000:
                self._resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1, "int16")
                kiosk.request("listen")
            case {"do": "finish"}:
                self._finish(kiosk)
            case _:
                raise ValueError(order)

    def _pass_on(self, block: bytes, kiosk: Connection, last: bool = False) -> None:
        if self._resampler:
            samples = self._resampler.resample_chunk(np.frombuffer(block, np.int16), last)
            kiosk.request("hear", audio=base64.b64encode(samples.tobytes()).decode())

    def _finish(self, kiosk: Connection) -> None:
        if self._resampler:
            self._pass_on(b"", kiosk, last=True)
            self._resampler = None
            kiosk.request("finish")
