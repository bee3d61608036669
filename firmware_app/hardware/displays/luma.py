"""What OLEDs and LCDs share. luma sets the controller up, and only changed pixels follow."""

from contextlib import ExitStack
from typing import Any

from firmware_app.hardware.displays.base import Brightness, Display, as_mounted
from firmware_app.settings.devices import DisplaySettings

_LULL_S, _HOUR_S = 60, 3600


class LumaDisplay(Display):
    def __init__(self, size: tuple[int, int], settings: DisplaySettings) -> None:
        super().__init__(as_mounted(size, settings), settings)
        self._unturned_size = size
        self._held = ExitStack()
        self._device: Any = None
        self._rested_s = 0.0

    def rest(self, seconds: float, keep_lit: bool = False) -> None:
        """A panel that lost power for a moment stays dark, and cannot say so.

        So it is set up anew at the start of each lull, and then every hour.
        """
        before, self._rested_s = self._rested_s, seconds
        if (seconds - _LULL_S) // _HOUR_S > (before - _LULL_S) // _HOUR_S:
            self._drop()
            self._update(redraw=True)
        super().rest(seconds, keep_lit)

    def _start(self, drivers: Any, bus: Any, **options: Any) -> None:
        # luma keeps every device for an exit hook, so a dropped one is emptied of its buffers.
        driver = getattr(drivers, self._settings.kind)
        self._device = driver.__new__(driver)
        self._held.callback(vars(self._device).clear)
        driver.__init__(self._device, bus, *self._unturned_size, **options)

    def _light(self, brightness: Brightness) -> None:
        if brightness is Brightness.OFF:
            self._device.hide()
        else:
            self._device.show()

    def _release(self) -> None:
        self._held.close()
