"""`guidepost ask --batch`: one reply line for each line of input."""

import traceback
from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel, Field

from firmware_app.cli.output import print_json, print_reply
from firmware_app.cli.recordings import read_question
from firmware_app.kiosk.answerer import Answerer
from firmware_app.messages import GuidepostError, Samples
from firmware_app.upkeep.diagnosis import cause_of
from firmware_app.upkeep.json_lines import LocalTime, parse_line


class Line(BaseModel):
    text: str | None = None
    audio: str | None = Field(None, pattern=r"^[^\x00]+$")
    at: LocalTime | None = None
    new: bool | None = None

    def question(self) -> "str | Samples":
        if self.text is not None and self.audio is None:
            return self.text
        if self.audio is not None and self.text is None:
            return read_question(self.audio)
        raise GuidepostError('A line needs either "text" or "audio".')


def answer_lines(answerer: Answerer, lines: Iterable[bytes], at: datetime | None) -> None:
    for raw in filter(bytes.strip, lines):
        try:
            line = parse_line(Line, raw)
            if line.new:
                answerer.conversation.reset()
            reply = answerer.ask(line.question(), line.at or at)
        except Exception as error:  # whatever one line does, the rest go on
            if not (cause := cause_of(error, answerer.paths)):
                traceback.print_exc()
            print_json({"error": cause or f"Guidepost failed on this line: {error!r}"})
        else:
            print_reply(reply, as_json=True)
