"""Stops inference that is no longer wanted, from another thread, within one operator."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import onnxruntime

T = TypeVar("T")

_options: ContextVar[Any] = ContextVar("run_options", default=None)


class Interrupt:
    def __init__(self) -> None:
        self._options = onnxruntime.RunOptions()
        self._options.log_severity_level = 4  # being stopped is not an error to report

    def guard(self, work: Callable[[], T]) -> T:
        """Does `work`, in which every `Session.run` raises once `fire` has been called."""
        token = _options.set(self._options)
        try:
            return work()
        finally:
            _options.reset(token)

    def fire(self) -> None:
        self._options.terminate = True


class Session(onnxruntime.InferenceSession):  # type: ignore[misc]
    def run(self, output_names: list[str] | None, input_feed: dict[str, Any]) -> Any:
        return super().run(output_names, input_feed, _options.get())
