"""What all displays share: dimming when nobody is there, and coming back after a fault."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum, auto

from PIL import Image

from firmware_app.settings.devices import OLEDS, DisplaySettings

_OLED_BLANK_S = 600


class Brightness(StrEnum):
    FULL = auto()
    DIM = auto()
    OFF = auto()


class Display(ABC):
    """Its methods may raise OSError. The next call then opens the device anew and redraws it."""

    def __init__(self, size: tuple[int, int], settings: DisplaySettings) -> None:
        self.size = size
        self.brightness = Brightness.FULL
        self._settings = settings
        self._screen: tuple[Image.Image, str] | None = None
        self._is_open = False

    def show(self, image: Image.Image, text: str) -> None:
        """A screen comes both as an image and as its words."""
        self._screen = image, text
        self._update(redraw=True)

    def rest(self, seconds: float, keep_lit: bool = False) -> None:
        """Dims and blanks by how long nobody has been there. Call it often."""
        settings, brightness = self._settings, Brightness.FULL
        blank_s = settings.blank_s
        if blank_s is None:  # other screens do not burn in, and a dark kiosk looks broken
            blank_s = _OLED_BLANK_S if settings.kind in OLEDS else 0
        if 0 < blank_s <= seconds and not keep_lit:
            brightness = Brightness.OFF
        elif 0 < settings.dim_s <= seconds:
            brightness = Brightness.DIM
        if brightness is not self.brightness:
            self.brightness = brightness
            self._update(redraw=False)

    def close(self) -> None:
        if self._is_open:
            with suppress(OSError), self._dropped_on_failure():
                self._light(Brightness.OFF)
        self._drop()

    def _update(self, redraw: bool) -> None:
        with self._dropped_on_failure():
            opening = not self._is_open
            if opening:
                self._open()
                self._is_open = True
            if opening or not redraw:
                self._light(self.brightness)
            if self._screen:
                self._draw(*self._screen)

    @contextmanager
    def _dropped_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise  # a terminal that has gone does not come back
        except Exception as error:  # luma's, lgpio's and the kernel's share no base
            self._drop()
            raise OSError(self._trouble(str(error).rstrip("."))) from error

    def _drop(self) -> None:
        self._is_open = False
        with suppress(Exception):  # a device that has failed may not let go either
            self._release()

    def _open(self) -> None:  # noqa: B027
        """Some displays have nothing to open, light or release."""

    def _light(self, brightness: Brightness) -> None: ...  # noqa: B027

    def _release(self) -> None: ...  # noqa: B027

    def _trouble(self, cause: str) -> str:
        return f"Cannot write to the display: {cause}."

    @abstractmethod
    def _draw(self, image: Image.Image, text: str) -> None: ...


def as_mounted(size: tuple[int, int], settings: DisplaySettings) -> tuple[int, int]:
    return (size[1], size[0]) if settings.rotate in ("90", "270") else size
