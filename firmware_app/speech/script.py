"""A reply as it is read aloud."""

from firmware_app.messages import Reply


def script(reply: Reply) -> list[str]:
    return [part for part in (reply.answer, reply.detail, *reply.choices) if part]
