"""Speaks replies in a process of its own, which holds its memory only while visitors are there."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

from firmware_app.messages import GuidepostError, Reply, Samples
from firmware_app.neural.memory import release_freed_memory
from firmware_app.settings.paths import Paths
from firmware_app.speech.script import script

_LINGER_S = 60.0
_PATIENCE_S = 30.0  # for a sentence, with the voice still to load on a slow board
_NICENESS = 5  # hearing the next question comes first


class Narrator:
    """For one thread at a time, but any may close it."""

    def __init__(self, paths: Paths, linger_s: float = _LINGER_S) -> None:
        self._command = [sys.executable, "-Pm", __name__, str(paths.assets), str(linger_s)]
        self._process: subprocess.Popen[bytes] | None = None
        self._line: Connection | None = None

    @property
    def loaded(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def prepare(self) -> None:
        """Starts loading the voice, or keeps it loaded for longer."""
        with suppress(OSError):  # speaking tries again, and tells
            self._connection().send("")

    def sentences(self, reply: Reply) -> Iterator[Samples]:
        return map(self._say, script(reply))

    def close(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    def _say(self, sentence: str) -> Samples:
        try:
            line = self._connection()
            with suppress(BrokenPipeError):  # it has gone, and may have said why
                line.send(sentence)
            if not line.poll(_PATIENCE_S):
                raise TimeoutError
            spoken: Samples | str = line.recv()
        except (OSError, EOFError):
            spoken = "The voice stopped. Run `guidepost doctor`."
        if isinstance(spoken, str):
            self.close()
            raise GuidepostError(spoken)
        return spoken

    def _connection(self) -> Connection:
        if self._line is None or not self.loaded:
            self._line, far_end = Pipe()
            with far_end:
                self._process = subprocess.Popen(
                    self._command,
                    stdin=far_end.fileno(),
                    stdout=subprocess.DEVNULL,
                    process_group=0,
                )
            threading.Thread(target=self._process.wait, daemon=True).start()  # leaves no zombie
        return self._line


def _serve(assets: Path, linger_s: float) -> None:
    """Answers each sentence with its sound, or with the reason why there is none."""
    from firmware_app.speech.voice import Voice

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.nice(_NICENESS)
    line, voice = Connection(0), None
    with suppress(EOFError, ConnectionError):
        while line.poll(linger_s):
            sentence = line.recv()
            try:
                voice = voice or Voice(Paths(Path(), assets))
                spoken: Samples | str = voice.say(sentence)
            except GuidepostError as error:
                spoken = str(error)
            if sentence:
                line.send(spoken)
            release_freed_memory()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), float(sys.argv[2]))
