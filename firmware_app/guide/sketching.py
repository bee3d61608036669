"""Which places an answer shows the way to, and the streets around them."""

from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Point, Reply
from firmware_app.messages.sketch import Sketch


def sketch(
    reply: Reply, context: Context, knowledge: Knowledge, here: Point, facing: float | None
) -> Sketch | None:
    return None
