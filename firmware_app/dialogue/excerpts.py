"""Tells what was read in the prose."""

from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.messages.prose import Excerpts


def tell_excerpts(excerpts: Excerpts, scene: Scene) -> Telling:
    return Telling(excerpts.text)
