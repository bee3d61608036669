"""`guidepost ask --batch`: one reply line for each line of input."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field

from firmware_app.cli.output import print_json, print_reply
from firmware_app.kiosk.desk import Desk
from firmware_app.messages import GuidepostError, Samples
from firmware_app.upkeep.lines import LocalTime, parse_line


class Line(BaseModel):
    text: str | None = None
    audio: str | None = Field(None, pattern=r"^[^\x00]+$")
    at: LocalTime | None = None
    new: bool = False

    def question(self) -> "str | Samples":
        if self.text is not None and self.audio is None:
            return self.text
        if self.audio is not None and self.text is None:
            from firmware_app.speech.audio import read_audio

            return read_audio(Path(self.audio))
        raise GuidepostError('A line needs either "text" or "audio".')


def answer_lines(desk: Desk, lines: Iterable[bytes], at: datetime | None) -> None:
    for raw in filter(bytes.strip, lines):
        try:
            line = parse_line(Line, raw)
            if line.new:
                desk.conversation.reset()
            print_reply(desk.ask(line.question(), line.at or at), as_json=True)
        except GuidepostError as error:
            print_json({"error": str(error)})
